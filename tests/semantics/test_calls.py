"""Generics, lambdas and overloads, which every language shares."""

from cidx.query.references import hierarchy
from cidx.query.references.survey import survey
from cidx.query.resolving import resolver_for
from cidx.semantics import overloads
from cidx.semantics.resolver import Resolver


def test_type_variables_are_solved_from_arguments_and_from_lambdas(project):
    project("""
        #- A.java
        class Cart { Order order() { return null; } }
        class Order {}
        interface Mapper<A, B> { B map(A from); }
        class Box<T> {
            Box(T held) {}
            T held;
            <R> Box<R> then(Mapper<T, R> mapper) { return null; }
            static <U> Box<U> of(U held) { return null; }
        }
        class A { void f(Cart cart) {
            var «: Box[Cart]»made = Box.of(cart);
            var «: Box[Cart]»built = new Box<>(cart);
            var «: Box[Order]»mapped = made.then(
                «: Cart»each -> each.order());
            var «: Order»named = made.then(Cart::order).held;
        } }
    """).assert_types()


def test_a_variable_is_solved_from_the_bound_of_another_or_stays_unknown(project):
    project("""
        #- a.go
        package a
        type Cart struct{}
        func Last[S ~[]E, E any](all S) E { return all[0] }
        func Make[T any]() T { panic(0) }
        var «: Cart»last = Last([]Cart{})
        var «: Cart»written = Make[Cart]()
        var «: unknown»unsolved = Last(missing)
    """).assert_types()


def test_subtypes_come_before_conversions_and_those_before_variable_arity(project):
    project("""
        #- A.java
        class Base {} class Cart extends Base {} class Gift extends Cart {}
        class A {
            Base pick(Base one) { return null; }
            Cart pick(Cart one) { return null; }
            Gift pick(Integer one) { return null; }
            A pick(int... all) { return null; }
            void f() {
                var «: Cart»narrowest = pick(new Gift());
                var «: Gift»boxed = pick(1);
                var «: A»spread = pick(1, 2);
            }
        }
    """).assert_types()


def test_a_tie_among_overloads_is_name_only(project):
    project("""
        #- A.java
        class Cart {} class Order {}
        class A {
            void «def»add(Cart one) {}
            void add(Order one) {}
            void f(Cart cart, Order order) {
                «exact»add(cart);
                «none»add(order);
                «name-only»add(cart.generated());
            }
        }
    """).assert_references()


def test_each_call_of_a_visitor_tries_only_the_overloads_that_can_fit(project, monkeypatch):
    count, tried, fit = 100, [], overloads.fit
    monkeypatch.setattr(overloads, "fit", lambda *pair: tried.append(pair) or fit(*pair))
    methods = "".join(f"void visit(T{n} a) {{ visit(new T{(n + 1) % count}()); }}\n" for n in range(count))
    types = "".join(f"class T{n} {{}}\n" for n in range(count))
    with project(f"#- K.java\nclass K {{\n{methods}}}\n{types}").context() as context:
        db = resolver_for(context.snapshot)
        found = survey(context.snapshot, "visit", db.target(db.definitions("visit")[1])).references
    assert [(each.line, each.verdict.confidence) for each in found] == [(2, "exact")]
    assert len(tried) < 5 * count


def test_finding_the_implementers_of_an_interface_reads_each_file_a_few_times(project, monkeypatch):
    count, read, interface = 60, [], Resolver.interface
    monkeypatch.setattr(Resolver, "interface", lambda *both: read.append(both) or interface(*both))
    types = "".join(f"#- s{n}.go\npackage m\ntype S{n} struct{{}}\nfunc (S{n}) Reset() {{}}\n" for n in range(count))
    with project(f"#- k.go\npackage m\ntype K interface {{ Reset() }}\n{types}").context() as context:
        db = resolver_for(context.snapshot)
        assert len(hierarchy.overrides(db, db.definitions("Reset")[0])) == count
    assert len(read) < 15 * count


def test_a_field_does_not_hide_the_type_that_it_is_named_after(project):
    project("""
        #- a.go
        package a
        type Logger struct{}
        type Options struct{ «: Logger»Logger Logger }
    """).assert_types()
