def test_types_pass_through_injection_signals_fixtures_and_observables(project):
    project("""
        #- package.json
        {"dependencies": {"@angular/core": "19", "rxjs": "7"}}
        #- cart.ts
        import { InjectionToken, Injector, LOCALE_ID, computed, inject, input, signal, viewChild } from "@angular/core";
        import { toSignal } from "@angular/core/rxjs-interop";
        import { TestBed } from "@angular/core/testing";
        import { Observable, firstValueFrom } from "rxjs";
        export class Cart { «def»total() { return 1; } }
        export class Bill { total() { return 1; } }
        const CURRENT = new InjectionToken<Cart>("current");
        export class Till {
            private readonly cart = inject(Cart);
            chosen = signal<Cart | null>(null);
            shown = this.chosen.asReadonly();
            given = input.required<Cart>();
            async sum(carts: Observable<Cart>) {
                this.cart.«typed»total();
                inject(Bill).total();
                inject(Injector).total();
                inject(LOCALE_ID).«name-only»total();
                inject(CURRENT).«typed»total();
                inject(find()).«name-only»total();
                this.shown()?.«typed»total();
                this.given().«typed»total();
                computed(() => this.cart)().«typed»total();
                viewChild.required(Cart)().«typed»total();
                carts.subscribe((each) => each.«typed»total());
                toSignal(carts)()?.«typed»total();
                (await firstValueFrom(carts)).«typed»total();
                carts.pipe(find()).subscribe((each) => each.«name-only»total());
                TestBed.inject(Cart).«typed»total();
                TestBed.createComponent(Cart).componentInstance.«typed»total();
            }
        }
    """).assert_references()


def test_a_directive_is_used_by_each_of_its_selectors(project):
    project("""
        #- src/glow.ts
        import {Directive} from '@angular/core'
        @Directive({selector: 'app-glow, p[appGlow]:not([plainText])'})
        export class «def»Glow {}
        #- src/page.html
        <«convention»app-glow />
        <p «convention»appGlow>text</p>
        <p id="a"
           [«convention»appGlow]="color"></p>
        <p *«convention»appGlow="color"></p>
        <p plainText>«none»appGlow</p>
    """).assert_references()


def test_an_input_is_bound_by_its_alias_and_as_plain_text(project):
    project("""
        #- src/row.ts
        import {Component, model} from '@angular/core'
        @Component({selector: 'app-row', template: ''})
        export class Row {
          «def»text = model('', {alias: 'caption'})
        }
        #- src/page.html
        <app-row «convention»caption="Total" />
        <app-row [«convention»caption]="label" />
        <app-row («convention»captionChange)="save()" />
        <other-row «none»caption="Total" />
    """).assert_references()


def test_the_host_s_bindings_and_plural_forms_name_members(project):
    project("""
        #- src/row.ts
        import {Component} from '@angular/core'
        @Component({
          host: {
            '(click)': '«typed»count = 0',
            '[class.empty]': '!«typed»count',
            'role': '«none»count',
          },
          template: `{«typed»count, plural, =0 {none} other {some}}`,
        })
        export class Row { «def»count = 0 }
    """).assert_references()
