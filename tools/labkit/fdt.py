# SPDX-License-Identifier: GPL-2.0
"""Flattened device trees, for which Python's library has nothing.

The format is in chapter 5 of the Devicetree Specification.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

from .host import LabError

_MAGIC = b"\xd0\x0d\xfe\xed"
_BEGIN_NODE, _END_NODE, _PROPERTY, _END = 1, 2, 3, 9
_HEADER = struct.Struct(">4s9I")
_NO_RESERVATIONS = bytes(16)


@dataclass
class Node:
    """A node, with its properties and children by name."""

    properties: dict[str, bytes] = field(default_factory=dict)
    children: dict[str, "Node"] = field(default_factory=dict)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it."""
        yield self
        for child in self.children.values():
            yield from child.walk()


def cells(*values: int) -> bytes:
    """A property of 32-bit cells."""
    return struct.pack(f">{len(values)}I", *values)


def _string(blob: bytes, offset: int) -> str:
    return blob[offset:blob.index(0, offset)].decode("latin-1")


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def parse(blob: bytes) -> Node:
    """The root of a blob."""
    if not blob.startswith(_MAGIC):
        raise LabError("not a flattened device tree")
    try:
        _, _, at, strings, *_ = _HEADER.unpack_from(blob)
        path = [Node()]
        while (token := struct.unpack_from(">I", blob, at)[0]) != _END:
            at += 4
            if token == _BEGIN_NODE:
                name = _string(blob, at)
                path.append(path[-1].children.setdefault(name, Node()))
                at += len(name) + 1
            elif token == _END_NODE:
                path.pop()
            elif token == _PROPERTY:
                size, offset = struct.unpack_from(">II", blob, at)
                path[-1].properties[_string(blob, strings + offset)] = blob[at + 8:at + 8 + size]
                at += 8 + size
            at += -at % 4
        return path[0].children[""]
    except (struct.error, ValueError, LookupError) as error:
        raise LabError("the device tree is truncated or damaged") from error


def flatten(root: Node) -> bytes:
    """A version 17 blob."""
    structure, strings = bytearray(), bytearray()
    offsets: dict[str, int] = {}

    def emit(name: str, node: Node) -> None:
        structure.extend(cells(_BEGIN_NODE) + _padded(name.encode("latin-1") + b"\0"))
        for key, value in node.properties.items():
            if key not in offsets:
                offsets[key] = len(strings)
                strings.extend(key.encode("latin-1") + b"\0")
            structure.extend(cells(_PROPERTY, len(value), offsets[key]) + _padded(value))
        for child in node.children.items():
            emit(*child)
        structure.extend(cells(_END_NODE))

    emit("", root)
    structure.extend(cells(_END))
    start = _HEADER.size + len(_NO_RESERVATIONS)
    end = start + len(structure)
    header = _HEADER.pack(_MAGIC, end + len(strings), start, end, _HEADER.size, 17, 16, 0,
                          len(strings), len(structure))
    return header + _NO_RESERVATIONS + structure + strings
