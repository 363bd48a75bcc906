# SPDX-License-Identifier: GPL-2.0
"""The linters. Each is one test, and any message from it is a failure."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from labkit import cache, kernels, modules, trixie
from labkit.cells import ARCHES, Cell
from labkit.host import CHECKOUT, attempt, need, run, say

from .tap import Verdict, single

# Some of the kernel's rules have scripts in OCaml, the others in Python.
_COCCINELLE = ("coccinelle", "ocaml", "ocaml-findlib", "libpython3.11")
PACKAGES = (*_COCCINELLE, "perl", "shellcheck", "mypy")

_TOP = ("include", "src", "samples", "scripts", "tools", "tests", "packaging", ".ci")
_PYTHON_SOURCE = ("tools/lab", "tools/labkit", "tools/testkit", "tests/run", "tests/compare")


def _files(*suffixes: str, under: tuple[str, ...] = _TOP, interpreter: str = "") -> list[str]:
    """Files of the checkout, by suffix or by the interpreter on their first line."""
    def wanted(path: Path) -> bool:
        if path.suffix or not interpreter:
            return path.suffix in suffixes
        return bool(re.match(rf"#!.*\b{interpreter}\b", path.read_text(errors="replace")))

    return [str(path.relative_to(CHECKOUT)) for path in modules.sources(*under) if wanted(path)]


def _silent(*command: str | Path, env: dict[str, str] | None = None) -> Verdict:
    status, output = attempt(*command, cwd=CHECKOUT, env=env)
    return single(status == 0 and not output.strip(), output)


def _changed_only(recipe: str, files: list[str], check: Callable[[list[str]], str]) -> Verdict:
    """Run a slow linter on the files whose content it has not passed before."""
    passed = cache.ROOT / "lint"
    passed.mkdir(parents=True, exist_ok=True)
    marks = {name: passed / cache.digest(recipe, name, CHECKOUT / name) for name in files}
    changed = [name for name, mark in marks.items() if not mark.exists()]
    output = check(changed) if changed else ""
    blamed = [name for name in changed if name in output]
    if blamed or not output:
        for name in set(changed) - set(blamed):
            marks[name].touch()
    return single(not output, output)


def checkpatch() -> Verdict:
    """The kernel's style checker, on all C. Its settings are in .checkpatch.conf."""
    need("perl")
    script = kernels.source() / "scripts/checkpatch.pl"

    def check(files: list[str]) -> str:
        status, output = attempt(script, "--file", *files, cwd=CHECKOUT)
        return (output or f"checkpatch ended with status {status}") if status else ""

    return _changed_only(cache.digest(script, CHECKOUT / ".checkpatch.conf"),
                         _files(".c", ".h"), check)


def coccinelle() -> Verdict:
    """The kernel's semantic patches in report mode, on the modules' sources."""
    need(*_COCCINELLE)
    rules = [rule for rule in sorted(kernels.source().glob("scripts/coccinelle/**/*.cocci"))
             if re.search(r"^virtual\s+report", rule.read_text(), re.MULTILINE)]

    def check(files: list[str]) -> str:
        say(f"coccinelle: {len(rules)} rules on {len(files)} files")
        # In a directory, spatch parses only the files that have a rule's keywords.
        tree = cache.BUILD / "coccinelle"
        with cache.locked(tree):
            modules.mirror([CHECKOUT / name for name in files], tree)
            output = "".join(
                run("spatch", "-D", "report", "--very-quiet", "--no-show-diff", "--no-includes",
                    "--include-headers", "--cache-prefix", tree / ".parsed", "--use-cache",
                    "--python", "/usr/bin/python3", "--cocci-file", rule, "--dir", ".", cwd=tree)
                for rule in rules)
        # Remarks on the rules themselves
        return re.sub(r"(?m)^warning: line \d+: should .* be a metavariable\?\n", "", output)

    return _changed_only(cache.digest(rules), _files(".c", ".h", under=("src", "include")), check)


def sparse() -> Verdict:
    """Address spaces, locks and byte order, on the two architectures with real back ends."""
    program = trixie.unpack("sparse", ["sparse"], ["usr/bin/sparse"]) / "usr/bin/sparse"
    messages = []
    for cell in (Cell(ARCHES["ppc64le"], "6.12"), Cell(ARCHES["s390x"], "6.12")):
        modules.build(cell)
        with modules.locked(cell):
            # The kernel's own <asm/hwctrset.h> has arrays of flexible structures.
            output = modules.kbuild(cell, modules.tree(cell), "C=2", f"CHECK={program}",
                                    "CF=-Wno-flexible-array-array")
        messages += output.splitlines()
    return single(not messages, "\n".join(dict.fromkeys(messages)))


def kernel_doc() -> Verdict:
    """The comments of the API that one module offers another."""
    need("perl")
    return _silent(kernels.source() / "scripts/kernel-doc", "-none", "-Werror",
                   *_files(".h", under=("include",)))


def shellcheck() -> Verdict:
    """All shell scripts."""
    need("shellcheck")
    return _silent("shellcheck", "--external-sources", "--format=gcc",
                   *_files(".sh", interpreter="(ba)?sh"))


def _find_ruff() -> str | Path | None:
    """Debian does not package ruff."""
    if found := shutil.which("ruff"):
        return found
    if not shutil.which("micromamba"):
        return None

    def fill(directory: Path) -> None:
        say("fetching ruff from conda-forge")
        run("micromamba", "create", "-y", "-p", directory / "env", "-c", "conda-forge", "ruff")

    return cache.once("ruff", fill) / "env/bin/ruff"


def ruff() -> Verdict:
    """All Python. Its settings are in ruff.toml."""
    if not (program := _find_ruff()):
        return Verdict(skips=["neither ruff nor micromamba is on the path"])
    return _silent(program, "check", "--quiet", "--no-cache", "--output-format=concise",
                   *_files(".py", interpreter="python3"))


def mypy() -> Verdict:
    """The types of the lab and of this runner."""
    need("mypy")
    return _silent("/usr/bin/mypy", "--strict", "--scripts-are-modules", "--no-error-summary",
                   f"--cache-dir={cache.BUILD / 'mypy'}", *_PYTHON_SOURCE,
                   env={"MYPYPATH": "tools"})


LINTERS = {linter.__name__.replace("_", "-"): linter for linter in (
    coccinelle, sparse, checkpatch, kernel_doc, shellcheck, ruff, mypy)}
