"""`try`: is it my code, or this CUDA?"""

import json
import os
import platform
import re
import shutil
import sys
import textwrap
from argparse import Namespace
from pathlib import Path

from cuda_casebook.catalog.pins import DEFAULT_TOOLCHAIN, toolchain_names
from cuda_casebook.errors import Unavailable
from cuda_casebook.execute.tries import Try, try_each
from cuda_casebook.lookup import find_index
from cuda_casebook.machine.copies import Original
from cuda_casebook.machine.toolchain import Toolchain, chosen
from cuda_casebook.match.explain import explain_text
from cuda_casebook.match.explanation import Explanation, Match
from cuda_casebook.tell.terminal import as_text

LAST_LINES = 12
_NOT_IN_A_PIN = {"header", "link_name", "library_file"}  # The facts of a file that was not found.


def try_command(options: Namespace) -> int:
    if platform.system() != "Linux":
        raise Unavailable("`try` runs on Linux only (WSL will do)")
    original = Original(Path.cwd())
    toolchains = _toolchains(options.toolchain, offline=options.offline)
    for path in original.left_out:
        print(f"casebook: the copies lack {path}, so the command must run CMake's configuration too", file=sys.stderr)
    if not options.json:
        print(f"Trying CUDA {', '.join(each.toolkit for each in toolchains)}", file=sys.stderr, flush=True)
    tries = try_each(options.command, toolchains, original)
    for each in tries:
        if other := _other_nvcc(each):
            advice = "Name the nvcc on PATH in your command, such as: make NVCC=nvcc"
            print(f"casebook: the try with {each.toolchain.toolkit} mentions {other}. {advice}", file=sys.stderr)
    if options.json:
        rows = [{"toolkit": each.toolchain.toolkit, "status": each.status, "output": each.output} for each in tries]
        print(json.dumps(rows))
    else:
        print("\n".join(_describe(tries)))
    return int(any(each.status for each in tries))


def _toolchains(names: list[str], *, offline: bool) -> list[Toolchain]:
    pinned = toolchain_names()
    if "all" in names:
        names = [*pinned, *(name for name in names if name != "all")]
    if names:
        return [chosen(name, offline=offline) for name in dict.fromkeys(names)]
    own = [chosen(nvcc, offline=offline) for nvcc in filter(None, [shutil.which("nvcc")])]
    last_of_12 = [name for name in pinned if name.startswith("cuda-12.")][-1]
    others = [name for name in (last_of_12, DEFAULT_TOOLCHAIN) if not own or name != f"cuda-{own[0].toolkit}"]
    return own + [chosen(name, offline=offline) for name in others]


def _other_nvcc(done: Try) -> str:
    """A Makefile that names /usr/local/cuda/bin/nvcc uses it in every try."""
    ours = os.path.realpath(f"{done.toolchain.home}/bin/nvcc")
    mentioned = re.findall(r"(?<![\w./-])/[\w./+-]{1,200}/nvcc\b", done.output)
    return next((path for path in mentioned if os.path.isfile(path) and os.path.realpath(path) != ours), "")


def _describe(tries: list[Try]) -> list[str]:
    index = find_index()
    table = []
    failures: dict[object, tuple[list[Try], list[Match]]] = {}  # Those with one cause are shown once.
    for each in tries:
        matches = explain_text(each.output, index, may_be_typed=False)[:1] if each.status else []
        verdict = f"fails with status {each.status}" if each.status else "passes"
        row = f"CUDA {each.toolchain.toolkit:<6}{each.toolchain.host_compiler:<13}{verdict}"
        table.append(f"{row}: {matches[0].title}" if matches else row)
        if each.status:
            failures.setdefault(matches[0].title if matches else each.output, ([], matches))[0].append(each)
    lines = []
    for alike, matches in failures.values():
        lines += _failure(alike, matches)
    return [*lines, *table, "", _conclusion(tries)]


def _failure(alike: list[Try], matches: list[Match]) -> list[str]:
    ending = "\n".join(alike[0].output.rstrip().split("\n")[-LAST_LINES:]) or "(no output)"
    lines = [f"With CUDA {', '.join(each.toolchain.toolkit for each in alike)}:", textwrap.indent(ending, "  | "), ""]
    if matches:
        lines.append(as_text(Explanation(matches, [], None)))
    if matches and matches[0].facts.keys() & _NOT_IN_A_PIN and alike[0].toolchain.host:
        lines.append("A pinned toolchain has nvcc and the runtime, but not cuBLAS or the other libraries.\n")
    return lines


def _conclusion(tries: list[Try]) -> str:
    passed = [each.toolchain.toolkit for each in tries if not each.status]
    if len(passed) == len(tries):
        return "It passes with each of these."
    if passed:
        return f"The toolchain matters: it passes with CUDA {', '.join(passed)}."
    return "It fails with each of these."
