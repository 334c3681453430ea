"""Write a parsed guide. Every function here runs inside the caller's transaction."""

import uuid

from docsindex import fts
from docsindex.guide import PARSER_VERSION, structure
from docsindex.guide.markdown import plain
from docsindex.models import Anchor, Chunk, Section, Source, StoredPage


def replace_index(source: Source, guide: structure.Guide) -> None:
    source.url, source.guide_version, source.digest = guide.url, guide.version, guide.digest()
    source.text_chars, source.parser_version = guide.size, PARSER_VERSION
    source.index_id = uuid.uuid4().hex
    source.save()
    clear_index(source)
    rows = Section.objects.bulk_create(_section_rows(source, guide))
    stored = list(zip(guide.sections, rows, strict=True))
    Anchor.objects.bulk_create(
        Anchor(source=source, section=row, name=name)
        for section, row in stored
        for name in section.inner_anchors
    )
    _store_chunks(source, stored)


def clear_index(source: Source) -> None:
    fts.drop(source)
    for model in (Chunk, Anchor, Section):
        model.objects.filter(source=source).delete()


def keep_page(source: Source, compressed_html: bytes, *, is_new_text: bool) -> None:
    if is_new_text:
        source.pages.filter(role=StoredPage.Role.PREVIOUS).delete()
        source.pages.update(role=StoredPage.Role.PREVIOUS)
    source.pages.filter(role=StoredPage.Role.LATEST).delete()
    source.pages.create(role=StoredPage.Role.LATEST, compressed_html=compressed_html)


def _section_rows(source: Source, guide: structure.Guide) -> list[Section]:
    rows: dict[str, Section] = {}
    for position, section in enumerate(guide.sections):
        rows[section.section_id] = Section(
            source_id=source.pk,
            position=position,
            last_position=position,
            section_id=section.section_id,
            anchor=section.anchor,
            parent_id=section.parent_id,
            number=section.number,
            title=section.title,
            path=section.path,
            depth=len(section.path),
            chars=len(section.text),
            text=section.text,
        )
        ancestor = rows.get(section.parent_id)
        while ancestor:
            ancestor.last_position = position
            ancestor = rows.get(ancestor.parent_id)
    return list(rows.values())


def _store_chunks(source: Source, stored: list[tuple[structure.Section, Section]]) -> None:
    chunks: list[Chunk] = []
    words: list[tuple[int, str, str, str]] = []
    for section, row in stored:
        for chunk in section.chunks:
            text = section.text[chunk.start : chunk.end]
            title, context = f"{section.title} {chunk.label}", " ".join(section.path[:-1])
            words.append((len(chunks), title, context, plain(text)))
            chunks.append(
                Chunk(
                    source_id=source.pk,
                    section_id=row.pk,
                    position=len(chunks),
                    start=chunk.start,
                    end=chunk.end,
                    is_reference=chunk.is_reference,
                    label=chunk.label,
                    text=text,
                )
            )
    Chunk.objects.bulk_create(chunks)
    fts.create(source, words)
