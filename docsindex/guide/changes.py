"""What differs between two guides."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from docsindex.guide.diffs import says_the_same
from docsindex.guide.pairing import comparable_title, pair_sections
from docsindex.guide.structure import Entry, Guide, Section, full_name


@dataclass(frozen=True, slots=True)
class Difference:
    change: Literal["added", "removed", "changed"]
    kind: str
    name: str
    section_id: str  # in the old guide if removed, else in the new one
    anchor: str
    path: tuple[str, ...]
    old_text: str
    new_text: str
    old_place: frozenset[str]  # ids of its section and those above it, in each guide
    new_place: frozenset[str]


def differences(old: Guide, new: Guide) -> list[Difference]:
    """In the new guide's order. What a whole added or removed section holds is not listed apart."""
    pairs = pair_sections(old, new)
    successor = {section.section_id: new_id for new_id, section in pairs.items()}
    predecessor = {new_id: section.section_id for new_id, section in pairs.items()}
    old_places, new_places = _places(old), _places(new)

    removed_after: dict[str, list[Section]] = {}
    last_kept = ""
    for section in old.sections:
        if section.section_id in successor:
            last_kept = successor[section.section_id]
        else:
            removed_after.setdefault(last_kept, []).append(section)

    def compare(before: Section | None, after: Section | None) -> Iterator[Difference]:
        old_place = old_places[before.section_id] if before else None
        new_place = new_places[after.section_id] if after else None
        places = (
            old_place or _mapped(new_place, predecessor),
            new_place or _mapped(old_place, successor),
        )
        for kind, name, old_text, new_text in _items(before, after):
            cited = before if new_text is None else after
            assert cited
            yield Difference(
                "added" if old_text is None else "removed" if new_text is None else "changed",
                kind, name, cited.section_id, cited.anchor, cited.path,
                old_text or "", new_text or "", *places,
            )  # fmt: skip

    found = [each for gone in removed_after.get("", []) for each in compare(gone, None)]
    for section in new.sections:
        found += compare(pairs.get(section.section_id), section)
        for gone in removed_after.get(section.section_id, []):
            found += compare(gone, None)
    return found


def _places(guide: Guide) -> dict[str, frozenset[str]]:
    places: dict[str, frozenset[str]] = {"": frozenset()}
    for section in guide.sections:
        places[section.section_id] = places[section.parent_id] | {section.section_id}
    return places


def _mapped(place: frozenset[str] | None, counterparts: dict[str, str]) -> frozenset[str]:
    return frozenset(counterparts[each] for each in place or () if each in counterparts)


def _items(
    before: Section | None, after: Section | None
) -> Iterator[tuple[str, str, str | None, str | None]]:
    """(kind, name, old text, new text) of all that differs. None stands for absent."""
    section = after or before
    assert section
    kind = "command" if section.is_command else "section"
    if before is None or after is None:
        yield kind, section.title, before.text if before else None, after.text if after else None
        return
    old_text, new_text = _own_text(before), _own_text(after)
    if comparable_title(before.title) != comparable_title(after.title):
        old_text, new_text = f"# {before.title}\n\n{old_text}", f"# {after.title}\n\n{new_text}"
    if not says_the_same(old_text, new_text):
        yield kind, section.title, old_text, new_text
    old_entries, new_entries = _parameters(before), _parameters(after)
    for key in new_entries | old_entries:
        entry, _ = new_entries.get(key) or old_entries[key]
        was, now = (
            entries[key][1] if key in entries else None for entries in (old_entries, new_entries)
        )
        if was is None or now is None or not says_the_same(was, now):
            yield entry.kind, full_name(entry.kind, entry.scope, entry.name), was, now


def _parameters(section: Section) -> dict[tuple[str, str], tuple[Entry, str]]:
    return {
        (entry.name, entry.syntax.get("only_if", "")): (
            entry,
            section.text[entry.start : entry.end],
        )
        for entry in section.entries
        if entry.kind != "command"
    }


def _own_text(section: Section) -> str:
    """Without its options and keys, which are compared one by one."""
    parts, position = [], 0
    for entry in section.entries:
        if entry.kind != "command":
            parts.append(section.text[position : entry.start])
            position = entry.end
    return "".join([*parts, section.text[position:]])
