"""The wheel of the running package, which a site offers so that its notebooks need no other host."""

import io
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from cuda_casebook import __version__
from cuda_casebook.cases.collection import Collection
from cuda_casebook.errors import CasebookError
from cuda_casebook.files import digest, stamps, user_cache, write
from cuda_casebook.machine.temporary import temporary_folder

NAME = f"cuda_casebook-{__version__}-py3-none-any.whl"
_OF_AN_INSTALL = ("INSTALLER", "REQUESTED", "RECORD", "direct_url.json", "uv_cache.json", "uv_build.json")
_OF_A_CHECKOUT = (
    *("src/**/*", "notebooks/*", "cuda_src/**/*", "records/*/*", "docs/*.md", "docs/assets/*", "overrides/**/*"),
    *("pyproject.toml", "hatch_build.py", "mkdocs.yml", "README.md", "LICENSE"),
)


def wheel() -> bytes:
    shipped = Collection.shipped()
    if shipped.is_checkout:
        paths = [path for pattern in _OF_A_CHECKOUT for path in shipped.root.glob(pattern)]
        inputs = [path for path in paths if "__pycache__" not in path.parts and path.is_file()]
    else:
        inputs = [Path(file.locate()) for file in _installed_files()]
    folder = user_cache() / "wheels" / digest(shipped.root)
    kept = folder / digest(stamps(sorted(inputs)))
    if kept.is_file():
        return kept.read_bytes()
    content = _built(shipped.root) if shipped.is_checkout else _repacked()
    with suppress(OSError):  # A read-only or full cache only costs time.
        write(kept, content)
        for outdated in set(folder.glob("[!.]*")) - {kept}:
            outdated.unlink()
    return content


def _built(checkout: Path) -> bytes:
    with temporary_folder() as folder:
        command = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
        done = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False)
        if done.returncode:
            last_words = done.stderr.strip().rpartition("\n")[2]
            raise CasebookError(f"the wheel for the site could not be built from {checkout}: {last_words}")
        return (folder / NAME).read_bytes()


def _installed_files() -> list[metadata.PackagePath]:
    """Those that came in the wheel, and not from the installer."""
    files = []
    for file in metadata.files("cuda-casebook") or []:
        is_added = file.parts[0] == os.pardir or file.suffix == ".pyc"
        if not is_added and not (file.parts[0].endswith(".dist-info") and file.name in _OF_AN_INSTALL):
            files.append(file)
    return files


def _repacked() -> bytes:
    record = f"cuda_casebook-{__version__}.dist-info/RECORD"
    lines = []
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as members:
        for file in _installed_files():
            members.write(file.locate(), file.as_posix())
            checksum = f"{file.hash.mode}={file.hash.value}" if file.hash else ""
            lines.append(f"{file.as_posix()},{checksum},{file.size}\n")
        members.writestr(zipfile.ZipInfo(record), "".join([*lines, f"{record},,\n"]))
    return archive.getvalue()
