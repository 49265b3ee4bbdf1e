"""Hands freed memory back to the system."""

import ctypes
import platform

from app.workers.thread import Loop

_EVERY_S = 3.0


def start_trimming() -> Loop:
    """glibc keeps each thread's high-water mark, which for threads that pass pictures is some 100 MB."""
    is_glibc = platform.libc_ver()[0] == "glibc"

    def step() -> None:
        loop.rest(_EVERY_S)
        if is_glibc:
            ctypes.CDLL(None).malloc_trim(0)

    loop = Loop("memory", step, on_error=lambda message: None)
    loop.begin()
    return loop
