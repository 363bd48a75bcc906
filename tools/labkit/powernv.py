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
            node.properties["base-addr"] = b"".join(cells(0, base) for base in bases)
            node.properties["chip-id"] = b"".join(chips)
    machine.children["imc-counters"] = catalog

    reserved = machine.children.setdefault("reserved-memory", Node(
        {"#address-cells": cells(2), "#size-cells": cells(2), "ranges": b""}))
    reserved.children[f"imc-homer@{_HOMER_BASE:x}"] = Node(
        {"reg": cells(0, _HOMER_BASE, 0, _HOMER_SIZE * len(chips))})


def with_catalog(command: list[str], catalog: Path, tree: Path) -> list[str]:
    """QEMU's command line, changed to boot from an edited copy of its own device tree."""
    blob = programs.compile_tree(catalog) if catalog.suffix == ".dts" else catalog
    run(*command, "-M", f"dumpdtb={tree}")
    machine = fdt.parse(tree.read_bytes())
    graft(machine, fdt.parse(blob.read_bytes()))
    tree.write_bytes(fdt.flatten(machine))
    # The tree has the kernel's arguments by now, and QEMU refuses to take both.
    at = command.index("-append")
    return [*command[:at], *command[at + 2:], "-dtb", str(tree)]
