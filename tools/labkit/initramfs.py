# SPDX-License-Identifier: GPL-2.0
"""The files of one guest."""

import shlex
import tempfile
from pathlib import Path

from . import cpio, extras, modules, own_kernel, programs, userland
from .host import need, real_data, run
from .options import Options

# Each part asks for what it needs; this only gathers the requests into one, at the start.
HOST_PACKAGES = ("make", "ccache", "binutils", "patchelf", "zstd", "libelf1", "kmod",
                 "device-tree-compiler", "python3-libfdt")


def _add_modules(image: cpio.Archive, release: str, files: list[Path]) -> None:
    """Put modules in the working directory, and make them known to modprobe."""
    need("kmod")
    with tempfile.TemporaryDirectory() as root:
        index = Path(root, "lib/modules", release)
        (index / "extra").mkdir(parents=True)
        for file in files:
            image.copy(f"/modules/{file.name}", file)
            (index / "extra" / file.name).symlink_to(file)
        run("/sbin/depmod", "--basedir", root, "--config", "/dev/null", release)
        for file in index.glob("modules.*"):
            image.copy(f"/lib/modules/{release}/{file.name}", file)
    image.symlink(f"/lib/modules/{release}/extra", "/modules")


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
    need(*HOST_PACKAGES, *cell.arch.compiler_packages)
    if cell.tree:
        own_kernel.check_bootable(cell.tree)
    image = cpio.Archive()
    built = modules.build(cell, options.module)
    if options.in_tree:
        built += [module for module in modules.build_in_tree(cell, options.in_tree_source)
                  if options.machine or module.stem != "in_tree_imc"]
    _add_modules(image, modules.kernel(cell).release, built)
    files = programs.build(cell.arch)
    files["/tests/lib/probes.h"] = modules.tree(cell) / ".probes/fwpmu_probes.h"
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
