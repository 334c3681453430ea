"""Look a command, option or configuration key up by its name."""

import re
from dataclasses import dataclass, replace

from django.db.models import Q

from docsindex.guide.markdown import code_span, plain
from docsindex.guide.structure import FORMAT_OPTIONS, bare_name, full_name
from docsindex.limits import check_offset, leading, next_offset
from docsindex.models import ReferenceEntry, Source
from docsindex.spelling import closest

_LONGEST_TEXT = 12_000  # the longest in guide 9 has half of this; the rest is in its section


@dataclass(frozen=True)
class Match:
    kind: str
    name: str
    scope: str
    text: str
    section_id: str
    url: str


@dataclass(frozen=True)
class Matches:
    matches: list[Match]
    suggestions: list[str]
    next_offset: int


def look_up(source: Source, name: str, offset: int) -> Matches:
    reference = _Reference(source)
    wanted = _normalised(name)
    found = _each_text_once(reference.find(wanted))
    check_offset(offset, len(found))
    page = leading(found[offset:])
    suggestions = [] if found else reference.near(wanted)
    return Matches(page, suggestions, next_offset(offset + len(page), len(found)))


def _normalised(name: str) -> str:
    """`/etc/pve/datacenter.cfg  CRS=x` means `datacenter.cfg crs`."""
    words = name.lower().replace("`", " ").replace("\0", " ").split() or [""]
    words[0] = words[0].rpartition("/")[2]
    words[-1] = words[-1].partition("=")[0].rstrip(":")
    return " ".join(words)


class _Reference:
    def __init__(self, source: Source) -> None:
        self._source = source
        entries = ReferenceEntry.objects.filter(source=source).select_related("section")
        self._entries = entries.defer("section__text", "section__path")

    def find(self, wanted: str) -> list[Match]:
        found = self._commands(wanted) + self._key_list(wanted)
        scope, _, name = wanted.rpartition(" ")
        if not found or not scope:  # `vzdump` is a command; `storage` might be both
            found += map(self._match, self._parameters(scope, name))
        return found

    def near(self, wanted: str) -> list[str]:
        scope, _, name = wanted.rpartition(" ")
        rows = self._entries.values_list("kind", "scope", "name")
        if scope and (within := list(rows.filter(self._in_scope(scope)).exclude(kind="command"))):
            names = {each: full_name(kind, its_scope, each) for kind, its_scope, each in within}
            near = [names[each] for each in closest(name, names, cutoff=50)]
        else:
            near = []
        general = [each for kind, its_scope, own in rows for each in (own, its_scope)]
        return closest(wanted, near + general, limit=5, cutoff=0)

    def _command(self, name: str) -> ReferenceEntry | None:
        return self._entries.filter(kind="command", key=name).first()

    def _commands(self, wanted: str) -> list[Match]:
        """A command in full, after its target if it is an alias, and the commands below it."""
        found = []
        if command := self._command(wanted):
            if target := self._command(command.syntax.get("target", "")):
                found.append(self._with_options(target))
            found.append(self._with_options(command))
        below = self._entries.filter(kind="command", key__startswith=wanted + " ")
        return found + list(map(self._match, below))

    def _key_list(self, wanted: str) -> list[Match]:
        if not re.search(r"[. ]", wanted):
            return []
        keys = self._entries.filter(self._in_scope(wanted), kind="config_key")
        return [replace(self._match(key), text=_summary(key)) for key in keys]

    def _parameters(self, scope: str, name: str) -> list[ReferenceEntry]:
        bare = bare_name(name)
        entries = self._entries.exclude(kind="command")
        if scope:
            entries = entries.filter(self._in_scope(scope))
        for key in (bare, re.sub(r"[0-9]*$", "[n]", bare, count=1)):  # net0 and net are net[n]
            if found := list(entries.filter(key=key)):
                return found
        with_sub_key = entries.filter(text__icontains=f"- `{bare}`=") if bare else []
        return list(with_sub_key)

    def _in_scope(self, scope: str) -> Q:
        """That command or list, or any below it: `qm --memory` looks in every qm command."""
        if command := self._command(scope):
            command = self._command(command.syntax.get("target", "")) or command
            if command.syntax["form"] != "program":
                shared = [FORMAT_OPTIONS] * (FORMAT_OPTIONS in command.syntax["arguments"])
                return Q(scope__in=[command.name, *shared])
        return Q(scope__iexact=scope) | Q(scope__istartswith=scope + " ")

    def _with_options(self, command: ReferenceEntry) -> Match:
        options = self._entries.filter(kind="option", scope=command.name, name__startswith="-")
        names = ", ".join(map(code_span, dict.fromkeys(options.values_list("name", flat=True))))
        match = self._match(command)
        return (
            replace(match, text=f"{match.text}\n\nOptions: {names[:_LONGEST_TEXT]}")
            if names
            else match
        )

    def _match(self, entry: ReferenceEntry) -> Match:
        text = entry.text[:_LONGEST_TEXT]
        if condition := entry.syntax.get("only_if"):
            text = f"Only with {code_span(condition)}:\n\n{text}"
        url = self._source.link(entry.section.anchor)
        return Match(entry.kind, entry.name, entry.scope, text, entry.section.section_id, url)


def _summary(key: ReferenceEntry) -> str:
    """The first paragraph of its description."""
    return key.text.partition("\n\n")[0].rpartition("\n")[2].strip()[:_LONGEST_TEXT]


def _each_text_once(matches: list[Match]) -> list[Match]:
    first_with: dict[tuple[str, str], Match] = {}
    shortened = []
    for match in matches:
        after_name = plain(match.text).partition(" ")[2]
        first = first_with.setdefault((bare_name(match.name), after_name), match)
        if first is not match:
            this, that = (
                code_span(full_name(each.kind, each.scope, each.name)) for each in (match, first)
            )
            match = replace(match, text=f"{this} has the same text as {that}.")
        shortened.append(match)
    return shortened
