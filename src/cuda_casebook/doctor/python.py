"""The user's Python, and the commands that reach it."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from packaging.requirements import Requirement

from cuda_casebook.catalog.pins import release
from cuda_casebook.doctor.calls import run
from cuda_casebook.doctor.installed import Package, installed_in
from cuda_casebook.doctor.shell import WINDOWS, words
from cuda_casebook.errors import CasebookError
from cuda_casebook.files import on_disk
from cuda_casebook.match.schema import Facts

PROBES = Path(__file__).with_name("probes")
_MODULES = ("torch", "cupy", "jax", "onnxruntime", "tensorflow", "numba", "pip")
_OLDEST = (3, 8)


@dataclass(frozen=True)
class Python:
    executable: str
    version: str
    prefix: str
    arch: str
    glibc: str
    sites: list[str]
    user_site: str
    folders: dict[str, str]  # Of each module in _MODULES, or nothing.

    @cached_property
    def packages(self) -> dict[str, Package]:
        return installed_in(self.sites)

    def named(self, pattern: str) -> list[Package]:
        return [package for name, package in sorted(self.packages.items()) if re.fullmatch(pattern, name)]

    def required_by(self, package: Package, extra: str = "") -> Iterator[Requirement]:
        """What it requires on this system. With an extra, what that adds too."""
        system = {
            "python_version": self.release,
            "python_full_version": self.version.rstrip("+"),
            "platform_machine": self.arch,
            "extra": extra,
        }
        return (each for each in package.requirements if not each.marker or each.marker.evaluate(system))

    def owners(self, path: Path) -> list[Package]:
        return [each for each in self.packages.values() if any(file.path == path for file in each.binaries)]

    @property
    def release(self) -> str:
        return ".".join(self.version.split(".")[:2])

    @property
    def is_conda(self) -> bool:
        return Path(self.prefix, "conda-meta").is_dir()

    def facts(self) -> Facts:
        return {
            "python": self.release,
            "arch": self.arch,
            "glibc": self.glibc,
            "python_program": words([self._program]),
            "pip_install": self._pip("install", *(["--user"] if self._is_in_user_site else [])),
            "pip_uninstall": self._pip("uninstall", "-y"),
            "pip_list": self._pip("list"),
            "pip_check": self._pip("check"),
        }

    @property
    def _is_in_user_site(self) -> bool:
        """Then the framework's other packages belong there too."""
        return any(os.path.dirname(folder) == self.user_site for name, folder in self.folders.items() if name != "pip")

    @property
    def _program(self) -> str:
        return "python" if shutil.which("python") == self.executable else self.executable

    def _pip(self, verb: str, *options: str) -> str:
        if self.folders["pip"]:
            return words([self._program, "-m", "pip", verb, *options])
        if shutil.which("uv"):
            return words(["uv", "pip", verb, "--python", self.executable])
        return words([sys.executable, "-m", "pip", "--python", self.executable, verb, *options])  # The casebook's own.


def find_python(named: str = "") -> Python:
    """The one that is named, or else the one on PATH. If that does not run, the casebook's own."""
    choices = [_program(named)] if named else [shutil.which("python"), shutil.which("python3"), sys.executable]
    problem = ""
    for program in filter(None, choices):
        with on_disk(PROBES / "describe_python.py") as script:
            called = run(program, "-B", script, *_MODULES, variables=probe_variables())
        if not (answer := re.search(r"^casebook:(\{.*)", called.output, re.MULTILINE)):
            problem = called.accident or called.output.strip().rpartition("\n")[2] or "it printed nothing"
            continue
        python = Python(**json.loads(answer[1]))
        if release(python.release) >= _OLDEST:
            return python
        problem = f"it is {python.version}"
    advice = "Name the program, such as .venv/bin/python."
    raise CasebookError(f"{named or sys.executable} does not run as a Python of 3.8 or later ({problem}). {advice}")


def probe_variables() -> dict[str, str]:
    """A json.py in the current folder must not run, even if PYTHONPATH leads there."""
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    elsewhere = [entry for entry in entries if os.path.realpath(entry) != os.path.realpath(".")]
    return {"PYTHONPATH": os.pathsep.join(elsewhere), "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}


def _program(named: str) -> str:
    path = os.path.expanduser(named)
    if not os.path.isdir(path):
        return path
    inside = os.pathsep.join(os.path.join(path, folder) for folder in (("Scripts", "") if WINDOWS else ("bin", "")))
    return shutil.which("python", path=inside) or path
