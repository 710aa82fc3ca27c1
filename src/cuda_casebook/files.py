"""Reading, writing and caching files so that an interruption loses nothing."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cuda_casebook.errors import CasebookError

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"
IN_ONE_FILE = not PACKAGE.is_dir()  # This is casebook.pyz, so the package's paths lead into a zip.


def read_text(path: Path) -> str:
    """The file's text without a BOM and with plain newlines, so that an editor's habits change nothing."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise CasebookError(f"{path} is not UTF-8 text (byte {error.start}). Save it as UTF-8, or move it.") from None


def read_packaged(path: Path) -> bytes:
    """A file of the package, be that a folder or a zip."""
    return bytes(__spec__.loader.get_data(str(path)))  # type: ignore[union-attr]


def read_json(path: Path) -> Any:
    return json.loads(read_packaged(path))


def read_toml(path: Path) -> dict[str, Any]:
    import tomli  # Python 3.10 has no tomllib, and `explain` needs neither.

    return tomli.loads(read_packaged(path).decode("utf-8-sig"))


@contextmanager
def on_disk(path: Path) -> Iterator[Path]:
    """A file of the package where another program can open it."""
    if not IN_ONE_FILE:
        yield path
        return
    from tempfile import TemporaryDirectory

    # A folder of its own, since Python imports whatever lies beside a script.
    with TemporaryDirectory() as folder:
        write(Path(folder, path.name), read_packaged(path))
        yield Path(folder, path.name)


def write(path: Path, content: str | bytes) -> None:
    """Replace a file atomically. Equal content is left alone, or `mkdocs serve` would loop."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def create(path: Path, content: str) -> bool:
    """Write a file that is then the user's. If there is one already, it stays and the answer is False."""
    if os.path.lexists(path):
        return False
    write(path, content)
    return True


def digest(value: object) -> str:
    import hashlib

    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def stamps(paths: Iterable[Path | str]) -> list[list[object]]:
    """What tells cheaply that one of these files was replaced."""
    found: list[list[object]] = []
    for path in paths:
        try:
            status = os.stat(path)
            found.append([str(path), status.st_size, status.st_mtime_ns])
        except OSError:
            found.append([str(path)])
    return found


def user_cache() -> Path:
    if chosen := os.environ.get("CASEBOOK_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("cuda-casebook", appauthor=False)


def cached(path: Path, key: object, compute: Callable[[], Any], *, renew: bool = False) -> Any:
    """The JSON value stored at `path` under `key`, computed anew if it is missing, corrupt or outdated."""
    try:
        entry = json.loads(path.read_bytes())
        if not renew and entry["key"] == key:
            return entry["value"]
    except (OSError, ValueError, KeyError, TypeError):
        pass
    value = compute()
    try:
        write(path, json.dumps({"key": key, "value": value}))
    except OSError:
        return value  # A read-only or full cache only costs time.
    return value
