"""What this machine offers."""

import os
import sys
import time
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.2


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def has_screen() -> bool:
    """Whether a picture can be opened. Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def wait_for(queue: SimpleQueue[T], seconds: float = float("inf")) -> T:
    """As `queue.get`, but in short waits: on Windows, Ctrl-C cannot interrupt a wait on a lock."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return queue.get(timeout=min(POLL_SECONDS, max(0, deadline - time.monotonic())))
        except Empty:
            if time.monotonic() >= deadline:
                raise
