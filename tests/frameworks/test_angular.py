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
