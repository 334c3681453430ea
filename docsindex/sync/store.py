"""Write a parsed guide. Every function here runs inside the caller's transaction."""

import hashlib
import json
import re
import uuid
from collections import Counter

from django.db import connection
from django.db.models import Model

from docsindex import fts
from docsindex.guide import PARSER_VERSION, structure
from docsindex.guide.markdown import plain
from docsindex.models import Anchor, Chunk, Lexicon, ReferenceEntry, Section, Source, StoredPage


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
    _store_entries(source, stored)


def clear_index(source: Source) -> None:
    fts.drop(source)
    for model in (Chunk, Anchor, Lexicon, ReferenceEntry, Section):
        model.objects.filter(source=source).delete()


def remove(source: Source) -> None:
    clear_index(source)
    source.delete()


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
    chunks: list[tuple[str | int, ...]] = []
    searchable: list[tuple[int, str, str, str]] = []
    for section, row in stored:
        # The page never says "qm.conf", but people search for it.
        key_lists = {entry.scope for entry in section.entries if entry.kind == "config_key"}
        context = " ".join([*section.path[:-1], *key_lists - {section.title}])
        for chunk in section.chunks:
            position, text = len(chunks), section.text[chunk.start : chunk.end]
            words = plain(text)
            body = words.replace(" has ", " have ")  # the stemmer would make "has" match HA
            searchable.append((position, f"{section.title} {chunk.label}", context, body))
            place = (source.pk, row.pk, position, chunk.start, chunk.end)
            chunks.append((*place, chunk.is_reference, chunk.label, _text_key(words), text))
    columns = "source_id section_id position start end is_reference label text_key text"
    _insert(Chunk, columns.split(), chunks)
    fts.create(source, searchable)
    Lexicon.objects.create(source=source, words=_vocabulary(searchable))


def _store_entries(source: Source, stored: list[tuple[structure.Section, Section]]) -> None:
    rows: list[tuple[str | int, ...]] = []
    for section, row in stored:
        for entry in section.entries:
            key = structure.bare_name(entry.name).lower()
            text = section.text[entry.start : entry.end]
            names = (entry.kind, entry.scope, entry.name, key)
            rows.append((source.pk, row.pk, *names, text, json.dumps(entry.syntax)))
    columns = "source_id section_id kind scope name key text syntax"
    _insert(ReferenceEntry, columns.split(), rows)


def _insert(model: type[Model], columns: list[str], rows: list[tuple[str | int, ...]]) -> None:
    """bulk_create spends several times as long on making objects as SQLite does on the rows."""
    names = ", ".join(map(connection.ops.quote_name, columns))
    marks = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", rows)


def _text_key(words: str) -> str:
    """The option `--onboot <boolean>` and the key `onboot: <boolean>` count as one text."""
    name, _, rest = words.partition(" ")
    return hashlib.blake2b(f"{name.strip('-:')} {rest}".encode(), digest_size=8).hexdigest()


def _vocabulary(searchable: list[tuple[int, str, str, str]]) -> str:
    counts: Counter[str] = Counter()
    for _, title, _, body in searchable:
        counts.update(f"{title} {body}".lower().split())
    tokens = " ".join(token for token, _ in counts.most_common())
    return " ".join(dict.fromkeys(re.findall("[a-z]{4,40}", tokens)))
