"""casebook.pyz: the package's own code, the libraries that reading needs, and a book worked out beforehand."""

import io
import json
import zipfile
from collections.abc import Iterator
from functools import partial
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from cuda_casebook.cases.description import description_of, rows_of
from cuda_casebook.cases.index import packed
from cuda_casebook.evidence.weigh import Evidence
from cuda_casebook.files import PACKAGE
from cuda_casebook.match.schema import Index
from cuda_casebook.pages.memo import Memo
from cuda_casebook.pages.text import page_as_text

NAME = "casebook.pyz"
_LIBRARIES = ("charset_normalizer", "packaging", "tomli")  # Each has all its code as Python too.
_OF_THE_PACKAGE = ("*.py", "*/*.py", "doctor/probes/*.py", "data/*.*")
# Any Python can parse this.
_MAIN = """\
import sys

if sys.version_info < (3, 10):
    sys.stderr.write("casebook: this needs Python 3.10 or later, and %s is older.\\n" % sys.executable)
    sys.exit(2)

from cuda_casebook.cli import main

sys.exit(main())
"""


def one_file(evidences: list[Evidence], index: Index, memo: Memo) -> bytes:
    data = {"index": _compact(packed(index)), "rows": _compact(rows_of([each.notebook for each in evidences]))}
    for evidence in evidences:
        data[f"cases/{evidence.notebook.id}"] = memo.of(evidence, "descriptions", partial(_description, evidence))
    files = {"__main__.py": _MAIN.encode(), **dict(_code()), **dict(_licences())}
    for name, text in data.items():
        files[f"{PACKAGE.name}/shipped/{name}.json"] = text.encode()
    archive = io.BytesIO()
    archive.write(b"#!/usr/bin/env python3\n")
    with zipfile.ZipFile(archive, "w") as members:
        for name in sorted(files):
            members.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)  # Undated, so always the same.
    return archive.getvalue()


def _description(evidence: Evidence) -> str:
    return _compact(description_of(evidence.notebook, page_as_text(evidence)))


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _code() -> Iterator[tuple[str, bytes]]:
    wanted = [(PACKAGE, pattern) for pattern in _OF_THE_PACKAGE]
    for library in _LIBRARIES:
        spec = find_spec(library)
        assert spec and spec.origin
        wanted.append((Path(spec.origin).parent, "**/*.py"))
    for folder, pattern in wanted:
        for path in folder.glob(pattern):
            yield path.relative_to(folder.parent).as_posix(), path.read_bytes()


def _licences() -> Iterator[tuple[str, bytes]]:
    for name in (PACKAGE.name, *_LIBRARIES):
        for file in metadata.files(name) or []:
            if file.name.startswith("LICENSE") and file.parts[0].endswith(".dist-info"):
                yield f"licenses/{name}/{file.name}", file.read_binary()
