"""`open`. It never overwrites a file."""

import os
import shlex
import sys
from argparse import Namespace
from pathlib import Path

import yaml

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.notebook import load
from cuda_casebook.files import create, read_text
from cuda_casebook.machine import jupyterlab
from cuda_casebook.pages import site
from cuda_casebook.pages.downloads import Hosting, jupyter_notebook, source_files


def open_command(options: Namespace) -> int:
    book = Book.find()
    book.warn()
    notebook = load(book, book.select([options.id])[0])
    folder = Path(options.folder or notebook.id).expanduser().absolute()
    files = {f"{notebook.id}.ipynb": jupyter_notebook(book, notebook, _hosting(book), standalone=False)}
    files |= {f"cuda_src/{name}": text for name, text in source_files(notebook).items()}
    kept = sum(not create(folder / name, text) for name, text in files.items())
    print(f"The case is in {folder}." + (f" {kept} file(s) were there and stay as they are." if kept else ""))
    if options.no_launch:
        return 0
    sys.stdout.flush()
    status = jupyterlab.launch(folder / f"{notebook.id}.ipynb", options.for_jupyter)
    if status and _is_root() and "--allow-root" not in options.for_jupyter:
        place = ["--folder", options.folder] if options.folder else []
        again = shlex.join(["casebook", "open", notebook.id, *place, "--", *options.for_jupyter, "--allow-root"])
        print(f"casebook: JupyterLab runs as root only if told to. Run:\n\n    {again}\n", file=sys.stderr)
        print("To reach it from outside a container, add: --ip=0.0.0.0 --no-browser", file=sys.stderr)
    return status


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _hosting(book: Book) -> Hosting:
    config = yaml.load(read_text(site.frame(book).root / "mkdocs.yml"), yaml.BaseLoader)
    return Hosting((config | site.settings(book)).get("site_url", ""))
