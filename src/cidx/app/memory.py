"""When garbage is collected. Nearly all that cidx allocates is acyclic, but a query's resolver is one great cycle."""

import gc

_MUCH = 30_000  # objects


def collect_seldom() -> None:
    """Hardly any query is then interrupted, and no resolver grows old."""
    gc.set_threshold(500_000, 20, 20)


def collect_after_a_query() -> None:
    """Looks only at what is new since the last time, and only if that is much. Caches are not scanned again."""
    youngest, middle, _ = gc.get_count()
    if middle or youngest > _MUCH:
        gc.collect(1)
