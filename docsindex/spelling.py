"""Suggest the documented spellings nearest to a wrong one."""

from collections.abc import Iterable

_LONGEST_NAME = 100


def closest(name: str, choices: Iterable[str], *, limit: int = 3, cutoff: int = 60) -> list[str]:
    from rapidfuzz import fuzz, process, utils

    def likeness(left: str, right: str, **_: object) -> float:
        """WRatio also finds a name inside a longer one; the plain ratio breaks its many ties."""
        return (2 * fuzz.WRatio(left, right) + fuzz.ratio(left, right)) / 3

    found = process.extract(
        name[:_LONGEST_NAME],
        list(dict.fromkeys(choices)),
        scorer=likeness,
        processor=utils.default_process,
        limit=limit,
    )
    return [choice for choice, score, _ in found if score >= cutoff]
