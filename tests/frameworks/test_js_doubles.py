def test_spies_mocks_and_keys_use_a_modules_export(project):
    project("""
        #- src/api.js
        export function «def»fetchCart() {}
        #- src/other.js
        export function fetchCart() {}
        #- src/api.test.js
        import * as api from "./api";
        import * as other from "./other";
        jest.mock("./api", () => ({ «import»fetchCart: jest.fn() }));
        vi.mock("./other", () => ({ fetchCart: vi.fn() }));
        vi.mock("./api", async (original) => ({ ...(await original()), «import»fetchCart: vi.fn() }));
        jest.spyOn(api, "«convention»fetchCart");
        jest.spyOn(other, "fetchCart");
        sinon.stub(api, "«convention»fetchCart");
        spyOn(find(), "«name-only»fetchCart");
        label().replace(pattern, "fetchCart");
        api["«convention»fetchCart"]();
        other["fetchCart"]();
        rows()["fetchCart"];
    """).assert_references()


def test_a_key_in_brackets_uses_a_private_member(project):
    project("""
        #- cart.ts
        export class Cart { private «def»total() { return 1; } }
        export class Bill { total() { return 1; } }
        new Cart()["«convention»total"]();
        new Bill()["total"]();
        const labels = { "total": "Total" };
    """).assert_references()


def test_a_function_of_the_project_is_no_spy(project):
    project("""
        #- cart.js
        export class Cart { «def»total() {} }
        #- cart.test.js
        import { Cart } from "./cart";
        function spyOn(subject, label) {}
        spyOn(new Cart(), "total");
    """).assert_references()


def test_a_type_that_picks_a_member_uses_it(project):
    project("""
        #- cart.ts
        interface Cart { «def»total: number; tax: number }
        interface Bill { total: number }
        type Sum = Cart["«convention»total"];
        type Sums = Pick<Cart,
            | "tax"
            | "«convention»total">;
        interface Rest extends Omit<Cart, "«convention»total"> {}
        type Other = Pick<Bill, "total">;
        type Label = "total";
    """).assert_references()
