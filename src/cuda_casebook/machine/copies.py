"""Copies of the user's folder, in which a command builds anew and leaves the original alone."""

import os
import shutil
from pathlib import Path

from cuda_casebook.errors import CasebookError

MOST_BYTES, MOST_FILES = 500 * 10**6, 50_000
_CMAKE_CACHE = "CMakeCache.txt"
_SOURCES = (".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx")


class Original:
    """Raises CasebookError, before anything is copied, if the folder is too large."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.left_out: list[Path] = []  # All paths are relative.
        self._folders: list[Path] = []
        self._files: list[Path] = []
        self._links: list[Path] = []
        self._bytes = 0
        waiting = [Path()]
        while waiting:
            waiting += self._take(waiting.pop())

    def copy_to(self, copy: Path) -> None:
        for name in self._folders:
            (copy / name).mkdir(parents=True)
        for name in self._files:
            shutil.copy2(self.root / name, copy / name)
        # Otherwise make would find the objects of the user's own toolkit up to date, and every try would pass.
        for name in self._files:
            if name.suffix in _SOURCES:
                (copy / name).touch()
        for name in self._links:
            target = Path(os.path.realpath(self.root / name))
            # A link must not lead back into the original. A virtual environment is the exception: it is shared.
            if target.is_relative_to(self.root) and target != self.root / name:
                target = copy / target.relative_to(self.root)
            (copy / name).symlink_to(target)

    def _take(self, folder: Path) -> list[Path]:
        """Note what a folder holds, and give back the folders in it."""
        self._folders.append(folder)
        entries = list(os.scandir(self.root / folder))
        if any(entry.name == _CMAKE_CACHE for entry in entries):
            # CMake remembers the compiler and the original's path, and would build there.
            self.left_out.append(folder / _CMAKE_CACHE)
            if not any(entry.name == "CMakeLists.txt" for entry in entries) and folder != Path():
                self._folders.pop()
                self.left_out[-1] = folder
                return []
            entries = [entry for entry in entries if entry.name not in (_CMAKE_CACHE, "CMakeFiles")]
        inner = []
        for entry in entries:
            if entry.is_symlink() or _is_a_python(entry.path):
                self._links.append(folder / entry.name)
            elif entry.is_dir():
                inner.append(folder / entry.name)
            elif entry.is_file():
                self._files.append(folder / entry.name)
                self._bytes += entry.stat().st_size
        self._check_size()
        return inner

    def _check_size(self) -> None:
        if self._bytes > MOST_BYTES or len(self._files) > MOST_FILES:
            limit = f"{MOST_BYTES // 10**6} MB or {MOST_FILES:,} files"
            advice = "Run it in a smaller folder or a fresh clone, or move data away and leave a link to it"
            raise CasebookError(f"{self.root} holds more than {limit}, and each toolchain needs a copy. {advice}.")


def _is_a_python(path: str) -> bool:
    return os.path.isfile(os.path.join(path, "pyvenv.cfg")) or os.path.isdir(os.path.join(path, "conda-meta"))
