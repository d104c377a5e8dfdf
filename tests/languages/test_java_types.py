"""The types of Java's expressions."""


def test_types(project):
    project("""
        #- A.java
        import java.util.*;
        record Line(int price) {}
        class Box<T> { Box(T item) {} T item; }
        class A { void f(List<Line> lines, Map<String, ? extends Line> byName, Line[] grid[], byte small) {
            var «: long»a = small + 1L;
            var «: int»b = -small;
            var «: String»c = small + "";
            var «: array[Line]»d = grid[0];
            var «: Line»e = byName.get("");
            var «: Box[Line]»g = new Box<>(e);
            var «: Line»h = g.item;
            var «: Class[Line]»i = Line.class;
            var «: int»j = e.price();
            var «: List[Box[Line]]»k =
                lines.stream().map(each -> new Box<>(each)).toList();
        } }
    """).assert_types()
