"""The parsed guide."""

import hashlib
from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True, slots=True)
class Chunk:
    """The unit of search: a slice of a section's text."""

    start: int
    end: int
    label: str  # the option or paragraph title that it stands under
    is_reference: bool


@dataclass(frozen=True, slots=True)
class Section:
    """A heading's own text, or one command's entry in the appendices."""

    section_id: str
    anchor: str  # what a link cites: the id, or the nearest real anchor if the id is made up
    number: str
    path: tuple[str, ...]  # titles from the chapter down to this section
    parent_id: str
    is_command: bool
    text: str
    chunks: tuple[Chunk, ...]
    inner_anchors: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.path[-1]


@dataclass(frozen=True, slots=True)
class Guide:
    url: str
    version: str
    sections: tuple[Section, ...]

    @property
    def size(self) -> int:
        return sum(len(section.text) for section in self.sections)

    def digest(self) -> str:
        """Equal for two pages that say the same, however they were saved."""
        digest = hashlib.sha256(f"{self.url}\0{self.version}".encode())
        for section in self.sections:
            fields = ("", section.section_id, section.number, *section.path, section.text)
            digest.update("\0".join(fields).encode())
        return digest.hexdigest()


def major_of(version: str) -> str:
    return version.partition(".")[0]


def link_to(page_url: str, anchor: str) -> str:
    return f"{page_url}#{quote(anchor, safe='')}" if anchor else page_url
