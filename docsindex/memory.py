"""Keep glibc's allocator from holding on to freed memory. Elsewhere these do nothing."""

import contextlib
import ctypes
import sys

_M_ARENA_MAX = -8


def release_freed_memory() -> None:
    """For after parsing or embedding, which need far more than serving does."""
    _call_glibc("malloc_trim", 0)


def share_heaps_between_threads() -> None:
    """Each thread would otherwise grow a heap of its own."""
    _call_glibc("mallopt", _M_ARENA_MAX, 2)


def _call_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):
            getattr(ctypes.CDLL(None), function)(*arguments)
