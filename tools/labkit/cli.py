# SPDX-License-Identifier: GPL-2.0
"""Boot Debian's kernels, or yours, in QEMU, with our modules and Debian's perf."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from . import cache, guest, in_tree, kernels, modules, options, programs
from .apt import Archive
from .cells import ALL_CELLS
from .channel import Channel
from .host import LabError, need, say

# As timeout(1) and env(1) do, keep a status for our own failures.
LAB_FAILED = 125


def _write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _run(arguments: argparse.Namespace) -> int:
    result = guest.run(options.from_arguments(arguments), " ".join(arguments.command),
                       Channel(_write))
    if result.problem or arguments.log:
        say("kernel log:\n" + "\n".join(result.log))
    if result.problem:
        raise LabError(result.problem)
    return result.status


def _shell(arguments: argparse.Namespace) -> int:
    return guest.shell(options.from_arguments(arguments))


def _build(arguments: argparse.Namespace) -> int:
    chosen = options.from_arguments(arguments)
    for cell in ALL_CELLS if arguments.all else [chosen.cell]:
        modules.build(cell, chosen.module)
        if chosen.in_tree and cell.arch.name != "x86_64":
            modules.build_in_tree(cell, chosen.in_tree_source)
        programs.build(cell.arch)
    return 0


def _path(arguments: argparse.Namespace) -> int:
    arguments.in_tree |= arguments.what == "in-tree-source"
    cell = options.from_arguments(arguments).cell
    paths: dict[str, Callable[[], Path]] = {
        "cache": lambda: cache.ROOT, "linux-source": kernels.source,
        "in-tree-source": lambda: in_tree.source(cell, modules.kernel(cell)),
        "headers": lambda: modules.kernel(cell).headers, "build": lambda: modules.tree(cell)}
    print(paths[arguments.what]())
    return 0


def _need(arguments: argparse.Namespace) -> int:
    need(*arguments.packages)
    return 0


def _unpack(arguments: argparse.Namespace) -> int:
    Archive("bookworm").unpack([arguments.package], arguments.directory.absolute())
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tools/lab", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers = {}
    for name, action, summary in (
            ("run", _run, "run a shell command in a guest; print its output, return its status"),
            ("shell", _shell, "open a shell in a guest"),
            ("build", _build, "build the modules and the guest's programs, and boot nothing"),
            ("path", _path, "print where something is in the cache, fetching it if need be")):
        parsers[name] = commands.add_parser(name, help=summary, description=summary)
        parsers[name].set_defaults(action=action)
        options.add_all(parsers[name])
    parsers["run"].add_argument("--log", action="store_true", help="always show the kernel log")
    parsers["run"].add_argument("command", nargs="+", metavar="'SHELL COMMAND'")
    parsers["build"].add_argument("--all", action="store_true", help="all ten cells")
    parsers["path"].add_argument("what", choices=["cache", "linux-source", "in-tree-source",
                                                  "headers", "build"])
    installer = commands.add_parser("need", help="install the host packages that are missing")
    installer.add_argument("packages", nargs="+", metavar="PACKAGE")
    installer.set_defaults(action=_need)
    unpacker = commands.add_parser("unpack", help="unpack a Debian 12 package, not installing it")
    unpacker.add_argument("package")
    unpacker.add_argument("directory", type=Path)
    unpacker.set_defaults(action=_unpack)
    return parser


def main() -> int:
    """The tools/lab command."""
    arguments = _parser().parse_args()
    try:
        return int(arguments.action(arguments))
    except LabError as error:
        say(str(error))
        return LAB_FAILED
    except (KeyboardInterrupt, BrokenPipeError):
        return LAB_FAILED
