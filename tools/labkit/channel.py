# SPDX-License-Identifier: GPL-2.0
"""Decoding what a guest writes to its console, and judging it. init.c is the other end."""

import base64
import binascii
import re
import time
from collections.abc import Callable

_MARKER = b"\x1e"
_TAINTS = "PFSRMBUDAWCIOELKXTNJ"
_EXPECTED_TAINTS = "OE"  # out of tree, unsigned
_REPORT = re.compile(r"\bWARNING:|\bBUG\b|\bOops\b|Kernel panic|Call Trace:|UBSAN:|"
                     r"rcu: INFO:|INFO: task .* blocked|kmemleak: \d+ new suspected")


def first_report(log: list[str]) -> str | None:
    """The first line of a kernel log that tells of a bug."""
    return next((line for line in log if _REPORT.search(line)), None)


class Channel:
    """What one guest has told us so far."""

    def __init__(self, on_output: Callable[[bytes], object]) -> None:
        self.boot_log: list[str] = []
        self.log: list[str] = []
        self.saved = bytearray()
        self.status: int | None = None
        self.started = time.monotonic()
        self._on_output = on_output
        self._taints: list[int] = []
        self._garbled = False
        self._pending = b""

    def restart_clock(self) -> None:
        """Count the guest's timeout from now."""
        self.started = time.monotonic()

    def feed(self, data: bytes) -> None:
        """Take the next bytes from the console."""
        *lines, self._pending = (self._pending + data).split(b"\n")
        for line in lines:
            text, marker, frame = line.strip(b"\r").partition(_MARKER)
            if text:
                self._console(text)
            if marker:
                try:
                    self._frame(frame[:1], base64.b64decode(frame[1:], validate=True))
                except binascii.Error:
                    self._garbled = True
                    self._console(frame)

    def _console(self, text: bytes) -> None:
        (self.log if self._taints else self.boot_log).append(text.decode(errors="replace"))

    def _frame(self, kind: bytes, data: bytes) -> None:
        match kind:
            case b"O":
                self._on_output(data)
            case b"S":
                self.saved += data
            case b"T":
                self._taints.append(int(data))
            case b"X":
                self.status = int(data)
            case b"L":
                head, _, text = data.decode(errors="replace").partition(";")
                seconds = int(head.split(",")[2]) / 1e6
                self.log.append(f"[{seconds:12.6f}] {text.splitlines()[0]}")
            case _:
                self._garbled = True

    def problem(self) -> str | None:
        """Why the guest cannot be trusted, whatever its command returned."""
        if report := first_report(self.log):
            return f"the kernel reported: {report}"
        if self.status is None:
            return "the guest ended before its command did"
        added = self._taints[-1] & ~self._taints[0]
        letters = [letter for bit, letter in enumerate(_TAINTS)
                   if added >> bit & 1 and letter not in _EXPECTED_TAINTS]
        if letters:
            return f"the kernel became tainted: {''.join(letters)}"
        return "something else wrote to the console" if self._garbled else None
