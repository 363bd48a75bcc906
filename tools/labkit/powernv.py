# SPDX-License-Identifier: GPL-2.0
"""Giving QEMU's PowerNV machine the IMC catalog that skiboot would find in its flash."""

from pathlib import Path

from . import fdt, programs
from .fdt import Node, cells
from .host import run

# QEMU's own HOMER area is a stub, so the counters get ordinary memory, clear of skiboot.
_HOMER_BASE = 0x38000000
_HOMER_SIZE = 0x400000
# skiboot numbers each node that it adds one above the highest phandle so far.
_PHANDLE_BASE = 0x10000000
_PHANDLE_STEP = 0x1000
_NEST_UNIT = cells(0x10)
_OPAL_STATUS_WORDS = (0x203ffd9bfc00, 0x203ffddbfc00)


def graft(machine: Node, catalog: Node) -> None:
    """Add a catalog as /imc-counters, with each chip's address in each nest unit."""
    chips = sorted({node.properties["ibm,chip-id"] for node in machine.walk()
                    if "ibm,chip-id" in node.properties})
    bases = [_HOMER_BASE + number * _HOMER_SIZE for number in range(len(chips))]

    catalog.properties.pop("name", None)
    for node in catalog.walk():
        for name in ("phandle", "linux,phandle", "events"):
            if len(value := node.properties.get(name, b"")) == 4:
                spread = _PHANDLE_BASE + int.from_bytes(value) * _PHANDLE_STEP
                node.properties[name] = cells(spread % 2**32)
        if node.properties.get("type") == _NEST_UNIT:
            node.properties.setdefault("base-addr", b"".join(cells(0, base) for base in bases))
            node.properties.setdefault("chip-id", b"".join(chips))
    machine.children["imc-counters"] = catalog

    reserved = machine.children.setdefault("reserved-memory", Node(
        {"#address-cells": cells(2), "#size-cells": cells(2), "ranges": b""}))
    for chip, base in zip(chips, bases, strict=True):
        reserved.children[f"ibm,homer-image@{base:x}"] = Node(
            {"reg": cells(0, base, 0, _HOMER_SIZE), "ibm,chip-id": chip})


def harms_built_in(node: Node) -> bool:
    """Whether the built-in driver has to be kept from this node of a catalog."""
    # skiboot has not seen the catalog, and so is not ready for core and trace calls.
    if node.properties.get("type", _NEST_UNIT) != _NEST_UNIT:
        return True
    # The driver reads a window unchecked, and only those that graft() reserves are safe.
    end = sum(int.from_bytes(node.properties.get(name, b"")) for name in ("offset", "size"))
    return "base-addr" in node.properties or end > _HOMER_SIZE


def _suit_built_in(catalog: Node) -> list[str]:
    """Cut a catalog down to what the built-in driver can run here; give QEMU's options."""
    catalog.children = {name: node for name, node in catalog.children.items()
                        if not harms_built_in(node)}
    # OPAL refuses nest calls while the status in its own control block is 0.
    return [word for status in _OPAL_STATUS_WORDS
            for word in ("-device", f"loader,addr={status:#x},data=2,data-len=8,data-be=on")]


def with_catalog(command: list[str], catalog: Path, tree: Path, built_in: bool) -> list[str]:
    """QEMU's command line, changed to boot from an edited copy of its own device tree."""
    blob = programs.compile_tree(catalog) if catalog.suffix == ".dts" else catalog
    run(*command, "-M", f"dumpdtb={tree}")
    machine = fdt.parse(tree.read_bytes())
    units = fdt.parse(blob.read_bytes())
    extra = _suit_built_in(units) if built_in else []
    graft(machine, units)
    tree.write_bytes(fdt.flatten(machine))
    # The tree has the kernel's arguments by now, and QEMU refuses to take both.
    at = command.index("-append")
    return [*command[:at], *command[at + 2:], "-dtb", str(tree), *extra]
