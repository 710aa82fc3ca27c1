"""The user's own command with several toolchains, each in a copy of their folder."""

import os
import shlex
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cuda_casebook.execute.pool import workers
from cuda_casebook.machine.copies import Original
from cuda_casebook.machine.process import execute_until
from cuda_casebook.machine.temporary import temporary_folder
from cuda_casebook.machine.toolchain import Toolchain
from cuda_casebook.machine.variables import driver_folders, extended

_ALSO_NAME_THE_TOOLKIT = ("CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT_DIR")


@dataclass(frozen=True)
class Try:
    toolchain: Toolchain
    status: int
    output: str


def try_each(command: list[str], toolchains: list[Toolchain], original: Original) -> list[Try]:
    interrupted = threading.Event()

    def stop(printed: int) -> str:
        return "interrupted" if interrupted.is_set() else ""

    def try_one(toolchain: Toolchain) -> Try:
        with temporary_folder() as folder:
            copy = folder / (original.root.name or "root")
            original.copy_to(copy)
            done = execute_until(stop, shlex.join(command), copy, _variables(toolchain) | {"PWD": str(copy)})
        return Try(toolchain, done.status, done.output.replace(str(copy), str(original.root)))

    with ThreadPoolExecutor(workers()) as pool:
        try:
            return list(pool.map(try_one, toolchains))
        finally:
            interrupted.set()


def _variables(toolchain: Toolchain) -> dict[str, str]:
    """Unlike a case's step, this is the user's command, and keeps their variables."""
    variables = dict(os.environ)
    variables.pop("LD_LIBRARY_PATH", None)
    if folders := driver_folders():
        variables["LD_LIBRARY_PATH"] = ":".join(folders)
    return extended(variables, toolchain.variables()) | dict.fromkeys(_ALSO_NAME_THE_TOOLKIT, toolchain.home)
