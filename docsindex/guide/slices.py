"""Cut Markdown into unaltered slices."""

import re

_FENCE_OR_GAP = re.compile(r"^(`{3,})\n(?s:.*?)\n\1$|\n\n", re.MULTILINE)


def block_starts(text: str) -> list[int]:
    """Where each block but the first begins. A blank line inside a fence is no boundary."""
    return [match.end() for match in _FENCE_OR_GAP.finditer(text) if not match[1]]


def slice_end(text: str, start: int, limit: int) -> int:
    """The end of a slice of at most `limit` characters: at a block, else a line, else anywhere."""
    stop = start + limit
    if stop >= len(text):
        return len(text)
    fitting = [position for position in block_starts(text) if start < position <= stop]
    return fitting[-1] if fitting else line_end(text, start, stop)


def line_end(text: str, start: int, stop: int) -> int:
    for gap in ("\n", " "):
        if (position := text.rfind(gap, start + 1, stop)) != -1:
            return position + 1
    return stop
