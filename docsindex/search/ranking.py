"""Fuse the evidence, and pick one chunk for each of the best sections."""

from typing import Protocol

from docsindex.search.catalog import Catalog
from docsindex.search.exact import exact_boosts
from docsindex.search.lexical import WordMatch
from docsindex.search.terms import Query

_WORDS_IN_HYBRID = 0.6


class MeaningMatch(Protocol):
    """What the semantic extra adds. A protocol, so that ranking needs no numpy."""

    def best_cosine(self, scope: range) -> float: ...

    def top(self, count: int, scope: range) -> list[int]: ...

    def score(self, position: int) -> float: ...


class Ranking:
    def __init__(self, query: Query, catalog: Catalog, meaning: MeaningMatch | None) -> None:
        self.words, self.meaning = WordMatch(query, catalog), meaning
        self._catalog = catalog
        self._boosts = exact_boosts(query, catalog)

    def score(self, position: int) -> float:
        score = self.words.score(position) + self._catalog.priors[position]
        if self.meaning:
            score = _WORDS_IN_HYBRID * score + self.meaning.score(position)
        return score + self._boosts.get(position, 0)

    def best(self, limit: int, scope: range) -> list[int]:
        """Chunk positions. A section whose best text has been shown already is passed over."""
        pool = 100 + 20 * limit
        candidates = {*self.words.top(pool, scope), *filter(scope.__contains__, self._boosts)}
        if self.meaning:
            candidates.update(self.meaning.top(pool // 4, scope))
        chosen: list[int] = []
        sections: set[int] = set()
        texts: set[str] = set()
        for position in sorted(sorted(candidates), key=self.score, reverse=True):
            chunk = self._catalog.chunks[position]
            if chunk.section not in sections and chunk.text_key not in texts:
                chosen.append(position)
                texts.add(chunk.text_key)
            sections.add(chunk.section)
            if len(chosen) == limit:
                break
        return chosen
