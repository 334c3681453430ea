"""Judge whether the guide covers the question, and say what to try if not.

The thresholds come from the tuning questions in evals/; docs/search.md gives the reasoning.
"""

from typing import Literal

from docsindex.search import english
from docsindex.search.ranking import Ranking
from docsindex.search.terms import Query

Coverage = Literal["good", "weak", "none"]
_WORDS_NAMED = 8
_IN_ENGLISH = "The guide is in English: translate the question and search again in English."


def judge(
    query: Query, ranking: Ranking, chosen: list[int], scope: range, *, narrowed: bool
) -> tuple[Coverage, str]:
    unknown = query.unknown_words
    names = [word for word in unknown if english.is_name(word)]
    cover, strength = ranking.words.best_match(scope)
    cosine = ranking.meaning.best_cosine(scope) if ranking.meaning else None
    is_foreign = english.is_foreign(query.words, [*unknown, *query.corrections])

    coverage: Coverage
    if not chosen or not query.terms or _is_off_topic(query, names, cover, strength, cosine):
        coverage = "weak" if query.names_proxmox and not narrowed else "none"
    elif is_foreign or not _is_supported(query, names, cover, strength, cosine):
        coverage = "weak"
    else:
        return "good", ""
    return coverage, _IN_ENGLISH if is_foreign else _hint(coverage, unknown, narrowed)


def _is_off_topic(
    query: Query, names: list[str], cover: float, strength: float, cosine: float | None
) -> bool:
    known = [term.word for term in query.terms if term.hits]
    if not cover:
        return cosine is None or cosine < 0.4
    if len(names) == len(query.unknown_words) == 1 and len(known) <= 2:
        return False  # such as "install tailscale": a product that the guide is silent on
    if cosine is not None and cosine < 0.3 and cover < 0.6:
        return True
    has_jargon = any(english.is_name(word) and word not in query.corrections for word in known)
    barely_matches = cover < 0.36 and strength < 4.2 and not has_jargon
    return barely_matches and (cosine is None or cosine < 0.47)


def _is_supported(
    query: Query, names: list[str], cover: float, strength: float, cosine: float | None
) -> bool:
    """A name that the guide never uses says much more than an everyday word that it lacks."""
    words = cover + 0.04 * min(strength, 9) - 0.22 * bool(names) - 0.08 * bool(query.unknown_words)
    return words >= 0.71 if cosine is None else cover > 0.99 or cosine + words / 2 >= 0.855


def _hint(coverage: Coverage, unknown: list[str], narrowed: bool) -> str:
    parts = []
    if unknown:
        telling = sorted(unknown, key=english.frequency)[:_WORDS_NAMED]
        parts.append(f"The guide never uses: {', '.join(word[:40] for word in telling)}.")
    if narrowed:
        parts.append("Try again without `within`.")
    if coverage == "none":
        parts.append(
            "Nothing matches. If the question is about Proxmox VE, try other terms or browse with "
            "list_proxmox_sections; otherwise say that the guide does not cover it."
        )
    else:
        parts.append(
            "The passages may not answer the question. Check them, or try fewer or other terms; "
            "if that fails, say that the guide does not cover it."
        )
    return " ".join(parts)
