# SPDX-License-Identifier: GPL-2.0
"""The files of one guest."""

import re
import shlex
from pathlib import Path

from . import cpio, extras, modules, programs, userland
from .host import real_data
from .options import Options


def _add_modules(image: cpio.Archive, release: str, files: list[Path]) -> None:
    """Put modules in the working directory, and do depmod's job for them."""
    needs = {}
    for file in files:
        data = file.read_bytes()
        image.file(f"/modules/{file.name}", data)
        match = re.search(rb"\0depends=([^\0]*)", data)
        needs[file.stem] = match[1].decode().split(",") if match and match[1] else []

    def load_order(name: str) -> list[str]:
        before = [other for direct in needs.get(name, []) for other in load_order(direct)]
        return list(dict.fromkeys([*before, name]))

    lines = []
    for name in needs:
        module, *rest = (f"extra/{other}.ko" for other in reversed(load_order(name)))
        lines.append(" ".join([f"{module}:", *rest]) + "\n")
    image.symlink(f"/lib/modules/{release}/extra", "/modules")
    image.file(f"/lib/modules/{release}/modules.dep", "".join(lines))


def _real_catalogs() -> dict[str, Path]:
    data = real_data()
    if not data:
        return {}
    return {**{f"/data/{file.name}": file for file in data.glob("24x7/*.catalog")},
            **{f"/data/{file.stem}.dtb": programs.compile_tree(file)
               for file in data.glob("imc/*.dts")}}


def _save_script(options: Options) -> str:
    """Stream a tar archive whose member N is the Nth --save."""
    copies = "".join(f"cp -RL {shlex.quote(path)} /lab/saved/{number}\n"
                     for number, (path, _) in enumerate(options.save))
    return f"exec 2>/dev/null\nmkdir /lab/saved\n{copies}tar -cf - -C /lab/saved .\n"


def assemble(options: Options, command: str | None) -> bytes:
    """Build what is out of date, and return the initramfs. No command means a shell."""
    cell = options.cell
    image = cpio.Archive()
    _add_modules(image, modules.kernel(cell).release, modules.build(cell, options.module))
    files = programs.build(cell.arch)
    if options.real_data:
        files.update(_real_catalogs())
    files.update({f"/data/{path.name}": path for path in options.copy})
    for name, path in files.items():
        image.copy(name, path)
    if command is not None:
        image.file("/lab/command", command + "\n")
    if options.save:
        image.file("/lab/save", _save_script(options))
    layers = [userland.base_image(cell.arch)]
    if options.packages:
        layers.append(extras.image(cell.arch, options.packages))
    return b"".join([*(layer.read_bytes() for layer in layers), image.finish()])
