# SPDX-License-Identifier: GPL-2.0
"""Giving QEMU's PowerNV machine the IMC catalog that skiboot would find in its flash."""

from collections.abc import Iterator
from pathlib import Path

import libfdt  # type: ignore[import]

from . import programs
from .host import LabError, run

# QEMU's own HOMER area is a stub, so the counters get ordinary memory, clear of skiboot.
_HOMER_BASE = 0x38000000
_HOMER_SIZE = 0x400000
# skiboot numbers each node that it adds one above the highest phandle so far.
_PHANDLE_BASE = 0x10000000
_PHANDLE_STEP = 0x1000
_NEST_UNIT = (0x10).to_bytes(4)
_OPAL_STATUS_WORDS = (0x203ffd9bfc00, 0x203ffddbfc00)
_ABSENT = (libfdt.NOTFOUND,)

Properties = dict[str, bytes]


def _cells(*values: int) -> bytes:
    return b"".join(value.to_bytes(4) for value in values)


def _children(tree: libfdt.Fdt, parent: int) -> Iterator[int]:
    node = tree.first_subnode(parent, _ABSENT)
    while node >= 0:
        yield node
        node = tree.next_subnode(node, _ABSENT)


def _properties(tree: libfdt.Fdt, node: int) -> Properties:
    found = {}
    offset = tree.first_property_offset(node, _ABSENT)
    while offset >= 0:
        value = tree.get_property_by_offset(offset)
        found[value.name] = bytes(value)
        offset = tree.next_property_offset(offset, _ABSENT)
    return found


def _add(tree: libfdt.Fdt, parent: int, name: str, properties: Properties) -> int:
    """Add a node. libfdt puts it, and each property, before those that are there."""
    node: int = tree.add_subnode(parent, name)
    for key, value in reversed(properties.items()):
        tree.setprop(node, key, value)
    return node


def _chips(tree: libfdt.Fdt, node: int = 0) -> set[bytes]:
    own = {value for key, value in _properties(tree, node).items() if key == "ibm,chip-id"}
    return own.union(*(_chips(tree, child) for child in _children(tree, node)))


def _harms_built_in(unit: Properties) -> bool:
    """Whether the built-in driver has to be kept from this node of a catalog."""
    # skiboot has not seen the catalog, and so is not ready for core and trace calls.
    if unit.get("type", _NEST_UNIT) != _NEST_UNIT:
        return True
    # The driver reads a window unchecked, and only those that graft() reserves are safe.
    end = sum(int.from_bytes(unit.get(name, b"")) for name in ("offset", "size"))
    return "base-addr" in unit or end > _HOMER_SIZE


def _as_booted(node: Properties, bases: dict[bytes, int]) -> Properties:
    """A catalog's node with our phandles and, if it is a nest unit, each chip's address."""
    node.pop("name", None)
    for name in ("phandle", "linux,phandle", "events"):
        if len(value := node.get(name, b"")) == 4:
            node[name] = _cells((_PHANDLE_BASE + int.from_bytes(value) * _PHANDLE_STEP) % 2**32)
    if node.get("type") == _NEST_UNIT:
        node.setdefault("base-addr", b"".join(_cells(0, base) for base in bases.values()))
        node.setdefault("chip-id", b"".join(bases))
    return node


def graft(machine_blob: bytes, catalog_blob: bytes, built_in: bool) -> bytes:
    """A machine's tree with a catalog as /imc-counters, and memory reserved for its counters."""
    machine, catalog = libfdt.Fdt(machine_blob), libfdt.Fdt(catalog_blob)
    if catalog.totalsize() > len(catalog_blob):
        raise libfdt.FdtException(-libfdt.TRUNCATED)
    bases = {chip: _HOMER_BASE + number * _HOMER_SIZE
             for number, chip in enumerate(sorted(_chips(machine)))}
    machine.resize(len(machine_blob) + 4 * len(catalog_blob) + 4096)

    # A profile has the catalog below its root, with the addresses of another machine.
    root = max(catalog.subnode_offset(0, "imc-counters", _ABSENT), 0)

    def properties(node: int) -> Properties:
        return {name: value for name, value in _properties(catalog, node).items()
                if not (root and name in ("base-addr", "chip-id"))}

    def copy(source: int, parent: int, name: str) -> None:
        node = _add(machine, parent, name, _as_booted(properties(source), bases))
        for child in reversed(list(_children(catalog, source))):
            if not (built_in and source == root and _harms_built_in(properties(child))):
                copy(child, node, catalog.get_name(child))

    copy(root, 0, "imc-counters")
    if (reserved := machine.subnode_offset(0, "reserved-memory", _ABSENT)) < 0:
        reserved = _add(machine, 0, "reserved-memory",
                        {"#address-cells": _cells(2), "#size-cells": _cells(2), "ranges": b""})
    for chip, base in reversed(bases.items()):
        _add(machine, reserved, f"ibm,homer-image@{base:x}",
             {"reg": _cells(0, base, 0, _HOMER_SIZE), "ibm,chip-id": chip})
    machine.pack()
    return bytes(machine.as_bytearray())


def with_catalog(command: list[str], catalog: Path, tree: Path, built_in: bool) -> list[str]:
    """QEMU's command line, changed to boot from an edited copy of its own device tree."""
    blob = programs.compile_tree(catalog) if catalog.suffix == ".dts" else catalog
    run(*command, "-M", f"dumpdtb={tree}")
    try:
        tree.write_bytes(graft(tree.read_bytes(), blob.read_bytes(), built_in))
    except libfdt.FdtException as error:
        raise LabError(f"{catalog} is not a whole device tree: {error}") from error
    # OPAL refuses nest calls while the status in its own control block is 0.
    loaders = [word for status in _OPAL_STATUS_WORDS if built_in
               for word in ("-device", f"loader,addr={status:#x},data=2,data-len=8,data-be=on")]
    # The tree has the kernel's arguments by now, and QEMU refuses to take both.
    at = command.index("-append")
    return [*command[:at], *command[at + 2:], "-dtb", str(tree), *loaders]
