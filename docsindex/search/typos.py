"""Read a mistyped word as the guide's."""

from docsindex.search import english
from docsindex.search.catalog import Catalog

_SHORTEST = 5
_LONG = 10


def correction(word: str, catalog: Catalog) -> str:
    """The guide's nearest word, or "". Real English stays as it is: a brake is not a break."""
    if not _SHORTEST <= len(word) <= 40 or not word.isalpha() or english.frequency(word):
        return ""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    edits = 2 if len(word) >= _LONG else 1
    near = process.extract(word, catalog.vocabulary, scorer=OSA.distance, score_cutoff=edits)
    # People rarely miss the first letter, while product names often differ in just that.
    return next((each for each, _, _ in near if each[0] == word[0]), "")
