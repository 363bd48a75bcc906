#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""What the lab and the runner count as a pass."""

import base64

from lib.tap import check, done_testing

from labkit.channel import Channel
from testkit import tap


def test_tap() -> None:
    for name, output, status, want in (
            ("two passes", "ok 1\nok 2\n1..2\n", 0, (2, 0, 0)),
            ("a failure is counted once", "ok 1\nnot ok 2\n1..2\n", 1, (1, 1, 0)),
            ("a failure with status 0", "not ok 1\n1..1\n", 0, (0, 1, 0)),
            ("a skipped point is no pass", "ok 1 - a # SKIP no data\n1..1\n", 0, (0, 0, 1)),
            ("a failure cannot be skipped", "not ok 1 # SKIP why\n1..1\n", 0, (0, 1, 0)),
            ("a skipped program", "1..0 # SKIP no data\n", 0, (0, 0, 1)),
            ("an empty program", "1..0\n", 0, (0, 1, 0)),
            ("no plan", "ok 1\n", 0, (1, 1, 0)),
            ("two plans", "1..1\nok 1\n1..1\n", 0, (1, 1, 0)),
            ("too few points", "1..2\nok 1\n", 0, (1, 1, 0)),
            ("a crash after the plan", "ok 1\n1..1\n", 139, (1, 1, 0)),
            ("a hang after the plan", "ok 1\n1..1\n", None, (1, 1, 0)),
            ("bailing out", "ok 1\n1..1\nBail out! why\n", 0, (1, 1, 0)),
            ("other lines", "okay\n# ok 1\nok 1\n1..1\n", 0, (1, 0, 0))):
        verdict = tap.judge(output, status)
        check(f"TAP: {name}", (verdict.passed, len(verdict.failures), len(verdict.skips)), want)


def frame(kind: str, text: str) -> bytes:
    return b"\x1e" + kind.encode() + base64.b64encode(text.encode()) + b"\r\n"


def listen(middle: bytes, taint: int = 0, *, ends: bool = True) -> tuple[bytes, str | None]:
    output = bytearray()
    channel = Channel(output.extend)
    stream = b"WARNING: at boot\r\n" + frame("T", "4") + middle
    if ends:
        stream += frame("T", str(4 | taint)) + frame("X", "0")
    for byte in stream:
        channel.feed(bytes([byte]))
    return bytes(output), channel.problem()


def test_channel() -> None:
    check("what happened at boot is not held against a guest", listen(frame("O", "hi")),
          (b"hi", None))
    check("nor is a command's output", listen(frame("O", "BUG: x"))[1], None)
    check("nor our modules' own taints", listen(b"", 1 << 12 | 1 << 13)[1], None)
    check("any other taint is", listen(b"", 1 << 9)[1], "the kernel became tainted: W")
    check("a guest that goes silent has failed", listen(b"", ends=False)[1],
          "the guest ended before its command did")
    check("a damaged frame is noticed", listen(b"\x1eOaG[ 1.0] k=\n")[1],
          "something else wrote to the console")
    for line in ("BUG: KASAN: use-after-free", "WARNING: possible recursive locking detected",
                 "UBSAN: shift-out-of-bounds", "Call Trace:", "rcu: INFO: self-detected stall"):
        check(f"the log line {line!r}", listen(frame("L", f"4,1,1500000,-;{line}\n"))[1],
              f"the kernel reported: [    1.500000] {line}")


test_tap()
test_channel()
done_testing()
