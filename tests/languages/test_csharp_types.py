"""The types of C#'s expressions."""

import pytest

SHOP = """
#- Shop.cs
class Line { public int Price { get; set; } }
class Cart : List<Line> { public Line this[string key] => null; public Task<Line> Load() => null; }
delegate R Rule<T, R>(T given);
class Use { T Pick<T>(Rule<Line, T> rule) => default;
async void F(Cart cart, Dictionary<string, Cart> carts, Line? maybe, object any, Func<Cart> make, params Line[] rest) {
"""

CASES = {
    "literals": """
        var «: long»a = 1 + 2L;
        var «: decimal»b = 1m;
        var «: string»c = "n" + a;
        var «: bool»d = a > 1;
    """,
    "collections": """
        foreach (var «: Line»a in cart) {}
        var «: Line»b = cart["a"];
        var «: Cart»c = carts["a"];
        var «: array[Line]»d = rest[1..];
        carts.TryGetValue("a", out var «: Cart»e);
        var «: array[Cart]»f = new[] { cart };
    """,
    "deconstruction": """
        var (a, b) = (cart, maybe);
        var «: Line»c = b;
        foreach (var (key, held) in carts) {
            var «: Cart»d = held;
        }
    """,
    "lambdas": """
        var «: List[int]»a =
            cart.Where(x => x.Price > 0).Select(x => x.Price).ToList();
        var «: int»b =
            Pick(x => x.Price);
        var «: Cart»c = make();
        var «: Cart»d = make?.Invoke();
    """,
    "queries": """
        var «: IEnumerable[int]»a =
            from x in cart let y = x.Price select y;
        var «: IEnumerable[IGrouping[int, Line]]»b =
            from x in cart group x by x.Price into g select g;
    """,
    "operators": """
        var «: Line»a = await cart.Load().ConfigureAwait(false);
        var «: int»b = maybe?.Price;
        var «: Line»c = maybe ?? throw new Exception();
        var «: Cart»d = (any as Cart)!;
        var «: Line»e = any switch { Line x => x, _ => null };
        if (any is not Cart «: Cart»f) return;
    """,
    "a local function": """
        var «: Line»a = Later();
        Line Later() => null;
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_types(project, name):
    project(SHOP + CASES[name] + "} }\n").assert_types()
