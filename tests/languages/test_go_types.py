"""The types of Go's expressions."""


def test_types(project):
    project("""
        #- a.go
        package a
        import "slices"
        type Line struct{}
        type Lines []*Line
        type Stack[T any] struct{ items []T }
        func (s *Stack[E]) Top() (E, bool) { panic(0) }
        func Keys[K comparable, V any](from map[K]V) []K { return nil }
        func f(lines Lines, byLine map[Line]string, stack Stack[Lines], feed chan Line, thing any) {
            «: Line»a := lines[0]
            «: slice[Line]»b := Keys(byLine)
            «: Lines»c, _ := stack.Top()
            «: Line»d := <-feed
            «: Stack[int]»e := &Stack[int]{}
            «: Lines»g := slices.Clone(lines)
            «: map[string, Line]»h := make(map[string]Line)
            «: Line»i := thing.(*Line)
            «: unknown»j := thing
        }
    """).assert_types()
