"""When garbage is collected. Nearly all that cidx allocates is acyclic, but a query's resolver is one great cycle."""

import gc


def collect_seldom() -> None:
    """The middle generation then outlasts any query, so no resolver grows old."""
    gc.set_threshold(50_000, 200, 20)


def collect_after_a_query() -> None:
    """Looks only at what is new since the last time, and only if that is much. Caches are not scanned again."""
    if gc.get_count()[1]:
        gc.collect(1)
