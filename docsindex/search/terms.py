"""Turn any text into the terms to look for, and find where each occurs."""

import itertools
import re
from dataclasses import dataclass, field

from docsindex import fts
from docsindex.models import Source
from docsindex.search.catalog import Catalog
from docsindex.search.synonyms import synonyms_in
from docsindex.search.typos import correction
from docsindex.search.words import STOP_WORDS, split_words, stems

_MOST_TERMS = 48
_SYNONYM_WEIGHT = 0.8
_RARE_CHUNKS = 12
_NUMBERED = re.compile(r"([a-z]{2,})[0-9]{1,3}")
_PRODUCT_NAME = re.compile(r"(?i)(?<![\w/.@-])(?:proxmox(?: ve)?|pve)(?![\w/-]|\.\w| backup)")

Hits = dict[int, float]  # chunk position -> BM25


@dataclass
class Term:
    word: str
    hits: Hits = field(default_factory=dict)


@dataclass(frozen=True)
class Query:
    text: str
    words: list[str]
    terms: list[Term]
    phrase_hits: Hits  # of neighbouring words, and of names such as /etc/pve/storage.cfg
    corrections: dict[str, str]
    for_embedding: str

    @property
    def unknown_words(self) -> list[str]:
        return [term.word for term in self.terms if not term.hits]

    @property
    def names_proxmox(self) -> bool:
        return "proxmox" in self.words or "pve" in self.words


def analyse(source: Source, catalog: Catalog, text: str) -> Query:
    words = split_words(text)
    word_stems = stems(words)
    topical = [index for index, word in enumerate(words) if word not in STOP_WORDS]
    terms: dict[str, Term] = {}
    for index in topical or range(len(words)):
        if word_stems[index] not in terms and len(terms) < _MOST_TERMS:
            terms[word_stems[index]] = Term(words[index], _find(source, catalog, words[index]))
    guide_terms = _add_synonyms(source, terms, words, word_stems)

    corrections = {}
    for term in terms.values():
        if not term.hits and (meant := correction(term.word, catalog)):
            corrections[term.word] = meant
            term.hits = _find(source, catalog, meant)
    words = [corrections.get(word, word) for word in words]
    phrase_hits = fts.scores(source, _phrases(text, words))
    for_embedding = _for_embedding(text, corrections, guide_terms)
    return Query(text, words, list(terms.values()), phrase_hits, corrections, for_embedding)


def option_names(catalog: Catalog, name: str) -> list[str]:
    """The guide lists net0 as net[n]."""
    numbered = _NUMBERED.fullmatch(name)
    spellings = [name, f"{numbered[1]}[n]"] if numbered else [name]
    return [spelling for spelling in spellings if spelling in catalog.options]


def _find(source: Source, catalog: Catalog, word: str) -> Hits:
    return fts.scores(source, list(dict.fromkeys([word, *option_names(catalog, word)])))


def _add_synonyms(
    source: Source, terms: dict[str, Term], words: list[str], word_stems: list[str]
) -> list[str]:
    """Let synonyms stand in for their words. Returns those for words that the guide hardly uses."""
    guide_terms: list[str] = []
    rare = {stem for stem, term in terms.items() if len(term.hits) < _RARE_CHUNKS}
    runs = {
        tuple(word_stems[index] for index in run): synonyms
        for run, synonyms in synonyms_in(words, word_stems)
    }
    for run, synonyms in itertools.islice(runs.items(), _MOST_TERMS):
        held = [terms[stem] for stem in run if stem in terms]
        if not held:  # made of stop words alone
            held = [terms.setdefault(" ".join(run), Term(synonyms[0]))]
        # A phrase is one idea, so its words share its weight.
        found = fts.scores(source, synonyms, weight=_SYNONYM_WEIGHT / len(held))
        for term in held:
            better = {at: score for at, score in found.items() if score > term.hits.get(at, 0)}
            term.hits.update(better)
        if len(run) > 1 or run[0] in rare:
            guide_terms.append(synonyms[0])
    return guide_terms


def _phrases(text: str, words: list[str]) -> list[str]:
    pairs = [pair for pair in itertools.pairwise(words) if STOP_WORDS.isdisjoint(pair)]
    names = [parts for token in text.split() if len(parts := tuple(split_words(token))) > 2]
    return [" ".join(parts) for parts in dict.fromkeys(names + pairs)][:_MOST_TERMS]


def _for_embedding(text: str, corrections: dict[str, str], guide_terms: list[str]) -> str:
    """The product's name is left out: it would draw every question to the introduction."""
    if corrections:
        text = re.sub(r"[^\W_]+", lambda word: corrections.get(word[0].lower(), word[0]), text)
    shorter = _PRODUCT_NAME.sub("", text)
    if not STOP_WORDS.issuperset(split_words(shorter)):
        text = shorter
    return f"{text} ({', '.join(dict.fromkeys(guide_terms))})" if guide_terms else text
