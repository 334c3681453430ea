"""Score chunks by the query's words."""

import itertools
import math
from collections.abc import Iterable

from docsindex.search.catalog import Catalog
from docsindex.search.terms import Query

# The weights were fitted on the tuning questions in evals/, then rounded.
_CHUNK, _COVER, _PHRASES, _SECTION, _FAMILY = 4.6, 1.6, 1.5, 2.5, 2.3


class WordMatch:
    """Sums roots of BM25, so that matching many of the words beats repeating one."""

    def __init__(self, query: Query, catalog: Catalog) -> None:
        self._query, self._catalog = query, catalog
        self._by_chunk: dict[int, float] = {}
        self._by_section: dict[int, float] = {}
        self._by_family: dict[int, float] = {}
        total = len(catalog.chunks)
        self._rarities = [math.log(1 + total / (len(term.hits) + 1)) for term in query.terms]
        for term in query.terms:
            positions = sorted(term.hits, key=term.hits.__getitem__)
            roots = list(map(math.sqrt, map(term.hits.__getitem__, positions)))
            _add(self._by_chunk, zip(positions, roots, strict=True))
            # In rising order, so that each group is left with its best.
            for sums, group_of in (
                (self._by_section, catalog.section_of),
                (self._by_family, catalog.family_of),
            ):
                best = dict(zip(map(group_of.__getitem__, positions), roots, strict=True))
                _add(sums, best.items())
        self._best_chunk, self._best_section, self._best_family = (
            max(sums.values(), default=1)
            for sums in (self._by_chunk, self._by_section, self._by_family)
        )
        self._ranked = sorted(self._by_chunk, key=self._by_chunk.__getitem__, reverse=True)
        self._best_phrase = max([*query.phrase_hits.values(), self._best_chunk**2 / 3])

    def top(self, count: int, scope: range) -> list[int]:
        return list(itertools.islice(filter(scope.__contains__, self._ranked), count))

    def best_match(self, scope: range) -> tuple[float, float]:
        """The highest cover among the best chunks, and the best chunk's unscaled score."""
        best = self.top(20, scope)
        return (max(map(self.cover, best)), self._by_chunk[best[0]]) if best else (0, 0)

    def cover(self, position: int) -> float:
        """The share of the query's words that the chunk has, rare ones counting for more."""
        terms = zip(self._query.terms, self._rarities, strict=True)
        held = sum([rarity for term, rarity in terms if position in term.hits])
        return held / sum(self._rarities) if held else 0

    def score(self, position: int) -> float:
        section, family = self._catalog.section_of[position], self._catalog.family_of[position]
        return (
            _CHUNK * self._by_chunk.get(position, 0) / self._best_chunk
            + _COVER * self.cover(position)
            + _PHRASES * self._query.phrase_hits.get(position, 0) / self._best_phrase
            + _SECTION * self._by_section.get(section, 0) / self._best_section
            + _FAMILY * self._by_family.get(family, 0) / self._best_family
        )


def _add(sums: dict[int, float], scores: Iterable[tuple[int, float]]) -> None:
    for key, score in scores:
        sums[key] = sums.get(key, 0) + score
