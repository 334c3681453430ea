"""Compare two releases, or a release with the copy that its last update replaced."""

import threading
import zlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from docsindex.errors import InputError, StorageError
from docsindex.guide.diffs import render_diff
from docsindex.limits import check_offset, leading, next_offset
from docsindex.locate import find_section, fragment, locate_section
from docsindex.memory import release_freed_memory
from docsindex.models import Source, StoredPage
from docsindex.releases import Releases, sync_command

if TYPE_CHECKING:
    from docsindex.guide.changes import Difference
    from docsindex.guide.structure import Guide

PREVIOUS = "previous"
_DIFF_CHARS = 4000
_LONGEST_PAGE = 200


@dataclass(frozen=True)
class Change:
    change: Literal["added", "removed", "changed"]
    kind: str
    name: str
    chapter: str
    section_id: str
    url: str
    diff: str


@dataclass(frozen=True)
class Comparison:
    from_version: str
    to_version: str
    changes: list[Change]
    total: int
    next_offset: int
    truncated: bool  # a diff on this page was cut


# Both pages must be parsed, so the last result is kept for paging and narrowing.
_last: dict[tuple[str, str, str], tuple[str, list["Difference"]]] = {}
_guard = threading.Lock()


def compare(target: Source, from_release: str, within: str, offset: int) -> Comparison:
    base = None if from_release == PREVIOUS else Releases().with_copy(from_release)
    from_version, found = _differences(base, target)
    wants_diffs = bool(within.strip())
    if wants_diffs:
        found = _inside(found, within, base, target)
    check_offset(offset, len(found))
    cuts: list[bool] = []

    def described(each: "Difference") -> Change:
        diff, is_cut = (
            render_diff(each.old_text, each.new_text, _DIFF_CHARS) if wants_diffs else ("", False)
        )
        cuts.append(is_cut)
        # What an update removed is on no page any more.
        page = base if each.change == "removed" else target
        url = page.link(each.anchor) if page else ""
        return Change(each.change, each.kind, each.name, each.path[0], each.section_id, url, diff)

    changes = leading(map(described, found[offset : offset + _LONGEST_PAGE]))
    following = next_offset(offset + len(changes), len(found))
    truncated = any(cuts[: len(changes)])
    return Comparison(from_version, target.guide_version, changes, len(found), following, truncated)


def _differences(base: Source | None, target: Source) -> tuple[str, list["Difference"]]:
    from docsindex.guide.changes import differences  # lxml is loaded only when there is work

    role = StoredPage.Role.LATEST if base else StoredPage.Role.PREVIOUS
    key = ((base or target).index_id, role, target.index_id)
    with _guard:
        if key not in _last:
            old = _parsed(base or target, role)
            _last.clear()
            _last[key] = old.version, differences(old, _parsed(target, StoredPage.Role.LATEST))
            del old
            release_freed_memory()
        return _last[key]


def _parsed(source: Source, role: str) -> "Guide":
    from docsindex.guide.parser import parse_guide

    page = source.pages.filter(role=role).first()
    if page is None:
        raise InputError(
            f"from_release: there is no previous copy, as guide {source.guide_version} has not "
            'been updated here yet. Compare with a release instead, such as "8".'
        )
    try:
        return parse_guide(page.html, source.url)
    except zlib.error as error:
        raise StorageError(
            f"A stored page is damaged. Run `{sync_command(source)} --force`."
        ) from error


def _inside(
    found: list["Difference"], within: str, base: Source | None, target: Source
) -> list["Difference"]:
    """`within` names a section of the newer guide, or failing that one of the older."""
    if find_section(target, within) is None:
        old_section = find_section(base, within) if base else None
        old_id = old_section.section_id if old_section else fragment(within)
        if inside := [each for each in found if old_id in each.old_place]:
            return inside
        if old_section:
            return []
    new_id = locate_section(target, within, "within").section_id
    return [each for each in found if new_id in each.new_place]
