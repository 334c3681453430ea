"""One copy's vectors in memory, and a query's likeness to each chunk."""

import numpy as np

from docsindex.search.semantic.building import STORED_TYPE, stored_vectors
from docsindex.search.semantic.encoder import DIMENSIONS, Vector
from docsindex.search.semantic.units import Unit

# Per standard deviation of the query's cosines; fitted with the weights in lexical.py.
_CHUNK, _SENTENCE, _SECTION_MEAN, _SECTION_BEST = 0.55, 0.4, 0.55, 0.25


class Likeness:
    def __init__(self, cosines: Vector, scores: Vector) -> None:
        self.cosines, self._scores = cosines, scores

    def top(self, count: int, scope: range) -> list[int]:
        scores = self._scores[scope.start : scope.stop]
        if len(scores) <= count:
            return list(scope)
        positions: list[int] = (np.argpartition(scores, -count)[-count:] + scope.start).tolist()
        return positions

    def score(self, position: int) -> float:
        return self._scores.item(position)

    def best_cosine(self, scope: range) -> float:
        return float(self.cosines[scope.start : scope.stop].max(initial=0))


class VectorIndex:
    def __init__(self, index_id: str, units: list[Unit], matrix: Vector) -> None:
        self.index_id, self._matrix = index_id, matrix
        _, self._chunk_rows = np.unique([unit.chunk for unit in units], return_index=True)
        sections = np.array([unit.section for unit in units])[self._chunk_rows]
        starts_section = np.diff(sections, prepend=-1) != 0
        self._section_starts = np.flatnonzero(starts_section)
        self._section_of = np.cumsum(starts_section) - 1
        sums = np.add.reduceat(matrix[self._chunk_rows], self._section_starts)
        self._section_norms = np.linalg.norm(sums, axis=1)

    @classmethod
    def load(cls, index_id: str, units: list[Unit]) -> "VectorIndex | None":
        """None while any vector is missing."""
        rows: dict[str, list[int]] = {}
        for row, unit in enumerate(units):
            rows.setdefault(unit.key, []).append(row)
        matrix = np.zeros((len(units), DIMENSIONS), dtype=np.float32)
        for key, vector in stored_vectors().values_list("text_hash", "vector").iterator():
            if key in rows:
                matrix[rows.pop(key)] = np.frombuffer(vector, dtype=STORED_TYPE)
        return None if rows else cls(index_id, units, matrix)

    def match(self, query: Vector) -> Likeness:
        # Not `@`: BLAS would wake a thread for each core, and they spin long after the call.
        cosines = np.vecdot(self._matrix, query)
        whole = cosines[self._chunk_rows]
        sentence = np.maximum.reduceat(cosines, self._chunk_rows)
        section_mean = np.add.reduceat(whole, self._section_starts) / self._section_norms
        section_best = np.maximum.reduceat(whole + sentence, self._section_starts)
        section = _SECTION_MEAN * section_mean + _SECTION_BEST * section_best
        scores = _CHUNK * whole + _SENTENCE * sentence + section[self._section_of]
        return Likeness(sentence, scores / max(float(whole.std()), 0.01))
