"""Give memory back after parsing or embedding, which need far more than serving does."""

import contextlib
import ctypes
import sys


def release_freed_memory() -> None:
    """Only glibc holds on to it, and only glibc has this call."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):
            ctypes.CDLL(None).malloc_trim(0)
