"""What a reader takes away: a notebook that runs by itself, and the sources."""

import io
import json
import posixpath
import re
import shlex
import zipfile
from dataclasses import dataclass

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.notebook import Notebook
from cuda_casebook.cases.pasting import pasteable, setup_line
from cuda_casebook.files import cached
from cuda_casebook.pages import wheel
from cuda_casebook.pages.markdown import inline

COMMANDS = "COMMANDS.txt"
_PURPOSES = {
    "run": "",
    "reproduce": "The symptom",
    "control": "Without the fix",
    "verify": "The fix",
    "refute": "No help",
}


@dataclass(frozen=True)
class Hosting:
    """Where the site and its repository are, from mkdocs.yml. Links to either are left out until it is set."""

    site_url: str = ""
    repo_url: str = ""


def source_files(notebook: Notebook) -> dict[str, str]:
    """The sources by their path from `cuda_src/`."""
    return {posixpath.normpath(f"{notebook.id}/{name}"): text for name, text in notebook.sources.items()}


def source_archive(notebook: Notebook) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, text in {f"{notebook.id}/{COMMANDS}": _commands(notebook), **source_files(notebook)}.items():
            entry = zipfile.ZipInfo(name)  # Undated, so that equal sources give an equal file.
            entry.external_attr = 0o644 << 16
            files.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _commands(notebook: Notebook) -> str:
    lines = [
        f"# The commands of {notebook.id}, to paste into bash in this folder.",
        "# The first needs the cuda-casebook package. It fetches what the others use, and sets their variables.",
        setup_line(notebook),
    ]
    for step in notebook.steps():
        notes = [_PURPOSES[step.kind], step.when and f"only with {step.when}", "gpu" in step.needs and "needs a GPU"]
        remark = "; ".join(note for note in notes if note)
        lines.append(f"\n# {remark}" if remark else "")
        lines.append(pasteable(step, notebook))
    return "\n".join(lines) + "\n"


def jupyter_notebook(book: Book, notebook: Notebook, hosting: Hosting, *, standalone: bool) -> str:
    """The case as an .ipynb. A standalone one writes its own sources; the other expects them beside it."""
    header = notebook.header
    body = "\n".join(notebook.text.split("\n")[header.length :])
    intro = f"# {inline(header.title)}\n\n**Cause.** {inline(header.cause)}\n\n**Fix.** {inline(header.fix)}\n\n"
    if standalone:
        cells = [*_installation(intro, hosting), *_source_cells(notebook)]
    else:
        cells = [("markdown", f"{intro}Edit the files in `cuda_src/{notebook.id}/`, and run a cell again to try them.")]
    for kind, text in cached(book.cache / f"cells/{notebook.id}.json", body, lambda: _read_cells(body)):
        cells.append((kind, _relinked(text, hosting) if kind == "markdown" else _with_environment(text, notebook)))
    cells = [(kind, text) for kind, text in cells if text.strip()]
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    document = {
        "cells": [
            {"id": f"cell-{at}", "cell_type": kind, "metadata": {}, "source": text, **(unrun if kind == "code" else {})}
            for at, (kind, text) in enumerate(cells)
        ],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1)


def _read_cells(body: str) -> list[tuple[str, str]]:
    import jupytext  # Takes seconds, which a warm build is spared.

    return [(cell.cell_type, cell.source) for cell in jupytext.reads(body, fmt="py:percent").cells]


def _with_environment(code: str, notebook: Notebook) -> str:
    """The header is left behind, and the package that runs the notebook may not have this case."""
    if not notebook.header.environment:
        return code
    call = rf"(?m)^(case = Case\(.{notebook.id}.)\)"
    return re.sub(call, rf'\1, environment="{notebook.header.environment}")', code)


def _installation(intro: str, hosting: Hosting) -> list[tuple[str, str]]:
    needs = f"{intro}This notebook needs Linux, g++ and the `cuda-casebook` package."
    if hosting.site_url:
        origin = f"{hosting.site_url.rstrip('/')}/{wheel.NAME}"
    elif hosting.repo_url:
        origin = f"git+{hosting.repo_url}"
    else:
        where = "Under *Downloads* on the page that this notebook is from, choose *Package*"
        how = f"Put that file beside the notebook, and run `%pip install ./{wheel.NAME}` in a new cell."
        return [("markdown", f"{needs} {where}. {how}")]
    return [("markdown", f"{needs} The next cell installs it."), ("code", f"%pip install {shlex.quote(origin)}")]


def _source_cells(notebook: Notebook) -> list[tuple[str, str]]:
    files = {f"cuda_src/{name}": text for name, text in source_files(notebook).items()}
    folders = sorted({f"cuda_src/{notebook.id}", *map(posixpath.dirname, files)})
    make = f"import os\n\nfor folder in {folders!r}:\n    os.makedirs(folder, exist_ok=True)"
    # %%writefile refuses an empty body.
    writes = [f"%%writefile {json.dumps(name)}\n{text if text.strip() else ' '}" for name, text in files.items()]
    if not writes:
        return [("code", make)]
    about = "The next cells write the sources. To try a change, edit one, run it, and run the step again."
    return [("markdown", about), *(("code", text) for text in (make, *writes))]


def _relinked(text: str, hosting: Hosting) -> str:
    def link(match: re.Match[str]) -> str:
        page = posixpath.normpath(f"cases/{match[2]}")
        return f"[{match[1]}]({hosting.site_url.rstrip('/')}/{page}/{match[3] or ''})" if hosting.site_url else match[1]

    return re.sub(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(([\w./-]+)\.md(#[\w-]+)?\)", link, text)
