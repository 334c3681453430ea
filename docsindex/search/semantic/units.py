"""The texts that get a vector: each chunk whole, and prose also by a sentence or two."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from docsindex.guide.markdown import plain
from docsindex.models import Chunk, Source

_SENTENCE_CHARS = 120
_BLOCK_OR_ROW = re.compile(r"\n\n|\n(?= *(?:- |\d+\. |\| ))")
# Hundreds of allowed values would crowd the description out of the model's window.
_LONG_CHOICE = re.compile(r"<(?:[^<>|]{1,40} \| ){20,}[^<>|]{1,40}>")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")


@dataclass(frozen=True, slots=True)
class Unit:
    chunk: int  # its position
    section: int
    text: str
    key: str


def units_of(source: Source) -> list[Unit]:
    """In the order of the chunks, each chunk's whole text first."""
    paths = dict(source.sections.values_list("pk", "path"))
    rows = Chunk.objects.filter(source=source).values_list("section_id", "is_reference", "text")
    units = []
    for position, (section, is_reference, markdown) in enumerate(rows):
        path = paths[section]
        texts = [f"{' > '.join(path)}: {_LONG_CHOICE.sub('', plain(markdown))}"]
        if not is_reference:
            texts += [f"{' > '.join(path[-2:])}: {each}" for each in _sentences(markdown)]
        units += [Unit(position, section, text, _key(text)) for text in texts]
    return units


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _sentences(markdown: str) -> Iterator[str]:
    """Short ones are joined, since a few words alone say too little."""
    groups = [""]
    for block in _BLOCK_OR_ROW.split(markdown):
        for sentence in _SENTENCE_END.split(plain(block)):
            if len(groups[-1]) >= _SENTENCE_CHARS:
                groups.append("")
            groups[-1] = f"{groups[-1]} {sentence}".strip()
    if len(groups) > 1 and len(groups[-1]) < _SENTENCE_CHARS / 2:
        groups[-2:] = [" ".join(groups[-2:]).strip()]
    return filter(None, groups)
