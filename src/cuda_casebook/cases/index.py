"""The index of a book. The wheel holds the shipped cases' index; any other is compiled when a case changes."""

import json
import os
import warnings
import zlib
from collections import UserDict
from typing import Any, TypedDict, cast

from cuda_casebook.cases.book import Book
from cuda_casebook.errors import CasebookWarning
from cuda_casebook.files import DATA, PACKAGE, cached, read_json, stamps
from cuda_casebook.match.schema import Index

COMPILED = PACKAGE / "shipped/index.json"  # Written by hatch_build.py, and into casebook.pyz.
_ON_DEMAND = ("advice", "words")  # Half of the index, of which one log needs little.


class _Stored(TypedDict):
    index: dict[str, Any]
    problems: list[str]


class _ParsedOnDemand(UserDict[str, Any]):
    def __getitem__(self, key: str) -> Any:
        if isinstance(self.data[key], str):
            self.data[key] = json.loads(self.data[key])
        return self.data[key][0]


def packed(index: Index) -> dict[str, Any]:
    """The index as it is stored. Each value of its large parts is left as JSON text, in a list of one."""
    parts = cast(dict[str, Any], index)
    return parts | {part: {key: json.dumps([value]) for key, value in parts[part].items()} for part in _ON_DEMAND}


def _unpacked(stored: dict[str, Any]) -> Index:
    return cast(Index, stored | {part: _ParsedOnDemand(stored[part]) for part in _ON_DEMAND})


def compiled_index() -> Index:
    return _unpacked(read_json(COMPILED))


def load_index(book: Book) -> Index:
    """Warns of each faulty case, also when the index comes from the cache."""
    if all(collection.packaged for collection in book.collections) and COMPILED.is_file():
        return compiled_index()
    # Several installs, and several values of CASEBOOK_PATH, may share one cache.
    places = [bytes(PACKAGE), *(bytes(collection.root) for collection in book.collections)]
    path = book.cache / f"index-{zlib.crc32(b':'.join(places)):x}.json"
    stored: _Stored = cached(path, stamps(_inputs(book)), lambda: _compile(book))
    for problem in stored["problems"]:
        warnings.warn(problem, CasebookWarning, stacklevel=2)
    return _unpacked(stored["index"])


def _compile(book: Book) -> _Stored:
    from cuda_casebook.cases.compile import compile_index  # Imports YAML, which a cached index is spared.
    from cuda_casebook.cases.reading import read_cases

    reading = read_cases(book, book.ids())
    return {"index": packed(compile_index(reading.entries)), "problems": reading.problems}


def _inputs(book: Book) -> list[str]:
    folders = [PACKAGE / "cases", PACKAGE / "catalog", PACKAGE / "match", DATA]
    for collection in book.collections:
        folders += [collection.root / "notebooks", collection.root / "cuda_src"]
    paths = []
    for folder in folders:
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = [name for name in subfolders if not name.startswith((".", "__pycache__"))]
            paths += [os.path.join(parent, name) for name in names]
    return sorted(paths)
