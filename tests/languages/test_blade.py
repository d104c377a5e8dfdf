"""Blade templates."""


def test_only_echoes_directives_and_bound_attributes_are_php(project):
    project(r"""
        #- Cart.php
        <?php
        class Cart { function «def»total() {} }
        #- cart.blade.php
        <p :title="$a->«none»total()">«none»total</p> <style>@media (min-width: 1px) {}</style>
        {{-- $a->«none»total() --}} @{{ a.«none»total() }}
        @inject('cart', 'Cart')
        {{ $cart->«typed»total() }}
        @if (ready(')',
             $a->«name-only»total())) {!! $b !!} @endif
        @php $made = new Cart; // a new one @endphp {!! $made->«typed»total() !!}
        @foreach ([$cart] as $each)
            <x-row :sum="$each->«typed»total()" />
        @endforeach
    """).assert_references()
