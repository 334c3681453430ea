"""Compare two texts by what they say, and show the difference readably."""

import difflib
import re

from docsindex.guide.slices import line_end

_OWN_LINK = re.compile(
    r"\[((?:\\.|[^\]\\\n]){0,500})\]\(https://pve\.proxmox\.com/[^)\s#]*pve-admin-guide\.html#[^)\s]*\)"
)
_RELEASE_FOLDER = re.compile(r"(?<=//pve\.proxmox\.com/pve-docs)-\d+(?=/)")
_CAPTION_NUMBER = re.compile(r"(?<=\*\*)(Table|Figure|Example) \d+\. ")
_FENCE = re.compile(r"(^`{3,}\n(?s:.*?)\n`{3,}$)", re.MULTILINE)
_BREAK = re.compile(r"(?<=[a-z)][.!?]) (?=[A-Z])| (?=\[,)")
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"", "`*\\")
_MOST_LINES = 3000


def comparable_lines(markdown: str) -> list[str]:
    """A sentence or a line of code each, without what differs merely by release or position."""
    lines: list[str] = []
    for index, part in enumerate(_FENCE.split(markdown)):
        if index % 2 == 0:
            part = _RELEASE_FOLDER.sub("", _OWN_LINK.sub(r"\1", part))
            part = _BREAK.sub("\n", _CAPTION_NUMBER.sub(r"\1: ", part))
        lines += [line.rstrip() for line in part.split("\n") if line.strip()]
    return lines


def says_the_same(old: str, new: str) -> bool:
    return old == new or _words(old) == _words(new)


def _words(markdown: str) -> list[str]:
    """Of prose, emphasis, quoting style and line breaks do not count. Of code, all does."""
    words: list[str] = []
    for index, part in enumerate(_FENCE.split(markdown)):
        lines = comparable_lines(part)
        words += lines if index % 2 else " ".join(lines).translate(_TYPOGRAPHY).split()
    return words


def render_diff(old: str, new: str, limit: int) -> tuple[str, bool]:
    """A unified diff without line numbers, and whether it was cut."""
    before, after = comparable_lines(old), comparable_lines(new)
    is_huge = max(len(before), len(after)) > _MOST_LINES
    lines = list(difflib.unified_diff(before[:_MOST_LINES], after[:_MOST_LINES], n=1, lineterm=""))
    text = "\n".join("@@" if line.startswith("@@") else line for line in lines[3:])
    if len(text) <= limit:
        return text, is_huge
    return text[: line_end(text, 0, limit)].rstrip(), True
