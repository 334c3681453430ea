"""What ranking needs to know about every chunk, kept in memory for each indexed copy."""

import functools
import math
import threading
from dataclasses import dataclass, field

from docsindex.models import Chunk, Lexicon, Source


@dataclass(frozen=True, slots=True)
class Span:
    section: int  # its position
    start: int
    end: int
    label: str
    is_reference: bool
    text_key: str


@dataclass
class Catalog:
    index_id: str
    source_id: int
    chunks: list[Span] = field(default_factory=list)
    section_ids: list[str] = field(default_factory=list)
    # By chunk position, as plain lists, because ranking maps thousands of hits through them.
    section_of: list[int] = field(default_factory=list)
    family_of: list[int] = field(default_factory=list)  # the section's parent, or the chapter
    priors: list[float] = field(default_factory=list)
    commands: dict[str, int] = field(default_factory=dict)  # name -> its first chunk
    options: dict[str, list[int]] = field(default_factory=dict)  # bare name -> chunks
    copies: dict[str, list[int]] = field(default_factory=dict)  # text key -> sections

    @functools.cached_property
    def vocabulary(self) -> list[str]:
        """Every word of the guide, the most frequent first. Only a typo needs it."""
        return Lexicon.objects.get(source_id=self.source_id).words.split()


_catalogs: dict[str, Catalog] = {}
_guard = threading.Lock()


def catalog_of(source: Source) -> Catalog:
    """Call this in the snapshot that read the source."""
    with _guard:
        catalog = _catalogs.get(source.release)
        if catalog is None or catalog.index_id != source.index_id:
            catalog = _catalogs[source.release] = _load(source)
        return catalog


def _load(source: Source) -> Catalog:
    catalog = Catalog(source.index_id, source.pk)
    sections = list(source.sections.values_list("pk", "section_id", "parent_id", "title"))
    catalog.section_ids = [section_id for _, section_id, _, _ in sections]
    by_key = {row[0]: position for position, row in enumerate(sections)}
    by_id = {section_id: position for position, section_id in enumerate(catalog.section_ids)}
    rows = Chunk.objects.filter(source=source).values_list(
        "section_id", "start", "end", "label", "is_reference", "text_key"
    )
    for position, (key, start, end, label, is_reference, text_key) in enumerate(rows):
        section = by_key[key]
        _, section_id, parent_id, title = sections[section]
        chunk = Span(section, start, end, label, is_reference, text_key)
        is_command = is_reference and section_id.startswith("cli_")
        catalog.chunks.append(chunk)
        catalog.section_of.append(section)
        catalog.family_of.append(by_id.get(parent_id, section))
        catalog.priors.append(_prior(chunk, is_command))
        catalog.copies.setdefault(text_key, []).append(section)
        if is_command:
            catalog.commands.setdefault(title.lower(), position)
        if is_reference and label:
            name = label.rpartition(" ")[2].lstrip("-").lower()
            catalog.options.setdefault(name, []).append(position)
    return catalog


def _prior(chunk: Span, is_command: bool) -> float:
    """How likely a chunk is to be the answer before any word is matched."""
    return (
        0.25 * math.log(min(chunk.end - chunk.start, 1200) + 20)
        + 0.9 * (chunk.start == 0)
        - 0.7 * chunk.is_reference
        - 0.5 * is_command
    )
