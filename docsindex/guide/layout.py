"""Join a section's blocks into its text, and remember where each one lies."""

from dataclasses import dataclass

from docsindex.guide.blocks import Block, separator


@dataclass(frozen=True, slots=True)
class Placed:
    block: Block
    start: int
    end: int


def lay_out(blocks: list[Block]) -> tuple[str, list[Placed]]:
    parts: list[str] = []
    placed: list[Placed] = []
    position = 0
    for block in blocks:
        gap = separator(placed[-1].block, block) if placed else ""
        start = position + len(gap)
        position = start + len(block.text)
        parts += (gap, block.text)
        placed.append(Placed(block, start, position))
    return "".join(parts), placed
