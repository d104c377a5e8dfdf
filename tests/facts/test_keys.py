from cidx import languages
from cidx.facts.keys import SymbolKey, keys_of
from cidx.facts.outline import Outline


def keys(source):
    facts = languages.module_of("java", "extractor").extract(source.encode(), languages.by_key("java"))
    found = keys_of(facts.interface.package, Outline(facts.definitions))
    return {key: facts.definitions[index].line for key, index in found.items()}


def test_a_key_survives_edits_around_its_definition():
    before = keys("package shop;\nclass Cart {\n int total() { return 1; }\n}\n")
    after = keys("package shop;\n// A cart.\nclass Cart {\n int size;\n long total() { return 2; }\n}\n")
    assert before[SymbolKey("shop", "Cart.total")] == 3
    assert after[SymbolKey("shop", "Cart.total")] == 5


def test_overloads_keep_their_keys_when_they_swap_places():
    one, other = " void add(int n) {}\n", " void add(String s) {}\n"
    key = SymbolKey("", "Cart.add", "void add(int n)")
    assert keys(f"class Cart {{\n{one}{other}}}")[key] == 2
    assert keys(f"class Cart {{\n{other}{one}}}")[key] == 3


def test_equal_definitions_get_a_key_each():
    assert sorted(keys("class A {\n void f() {}\n void f() {}\n}").values()) == [1, 2, 3]
