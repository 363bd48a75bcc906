# SPDX-License-Identifier: GPL-2.0
"""No more guests on a machine than it has cores, whoever starts them."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .host import say

# Not in the cache, nor under $TMPDIR: other users and other caches share the cores.
_DIRECTORY = Path("/tmp")


def _open(stack: ExitStack, name: str) -> int:
    path = _DIRECTORY / f"fwpmu-lab-{name}.lock"
    # In a sticky directory, O_CREAT is refused on another user's file.
    descriptor = os.open(path, os.O_RDONLY | (0 if path.exists() else os.O_CREAT), 0o644)
    stack.callback(os.close, descriptor)
    return descriptor


def _take(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def slot() -> Iterator[None]:
    """Wait for a free core, and keep it for the length of a block."""
    with ExitStack() as stack:
        slots = [_open(stack, str(number)) for number in range(os.cpu_count() or 1)]
        # Only the head of the queue polls, so that nobody is overtaken for ever.
        queue = _open(stack, "queue")
        if not (_take(queue) and any(map(_take, slots))):
            say("waiting for another guest to end")
            fcntl.flock(queue, fcntl.LOCK_EX)
            while not any(map(_take, slots)):
                time.sleep(0.1)
        fcntl.flock(queue, fcntl.LOCK_UN)
        yield
