"""Write text so that Markdown keeps it as text, and read it back as words."""

import re

_SPECIAL = re.compile(r"[`*\[]|<(?! \S)|\\(?![^\W_])|&(?=#?\w+;)|~(?=~)|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_MARKER = re.compile(r"[#>|=:~]|[-+](?=[-\s|:]|$)")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?=\s|$)")
_BACKTICKS = re.compile("`+")
_NOT_WORDS = re.compile(r"\[(?:Screenshot|Diagram)\b[^\]\n]{0,300}\]\(\S+\)|\]\([^)\s]*\)")
_MARKUP = re.compile(r"\\(?=[^\w\s]|_)|[`*\[]|^[\s>]*(?:- )?|\|(?:-+\|)+", re.MULTILINE)


def escape(text: str, *, in_link: bool = False) -> str:
    escaped = _SPECIAL.sub(r"\\\g<0>", text)
    return escaped.replace("]", r"\]") if in_link else escaped


def escape_line_start(line: str) -> str:
    """Keep a paragraph from being read as a heading, quote, list or rule."""
    return "\\" + line if _BLOCK_MARKER.match(line) else _LIST_NUMBER.sub(r"\1\\\2", line)


def code_span(code: str) -> str:
    if "`" not in code:
        return f"`{code}`"
    ticks = "`" * (_longest_backtick_run(code) + 1)
    return f"{ticks} {code} {ticks}"


def fenced(code: str) -> str:
    fence = "`" * max(3, _longest_backtick_run(code) + 1)
    return f"{fence}\n{code}\n{fence}"


def heading(depth: int, number: str, title: str) -> str:
    return f"{'#' * min(depth, 6)} {escape(f'{number} {title}'.strip())}"


def plain(markdown: str) -> str:
    """The words of our own Markdown, without markup, link targets and picture links."""
    return " ".join(_MARKUP.sub("", _NOT_WORDS.sub("", markdown)).split())


def _longest_backtick_run(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)
