"""Throw-away books for the benchmark: a sample of the real one, or many copies of it."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from bench.measuring import ROOT
from cuda_casebook.cases.book import Book
from cuda_casebook.cases.notebook import load
from cuda_casebook.cases.sources import COMMON
from cuda_casebook.evidence import records
from cuda_casebook.execute import cache
from cuda_casebook.execute.runner import Job

REAL = Book(ROOT)


def make_book(folder: Path, originals: dict[str, str]) -> Book:
    """A book with a case for each key, copied from the real case that is its value."""
    generated = shutil.ignore_patterns("cases", "reference", "generated", "llms.txt", "*.pyz", "*.whl")
    for name in ("docs", "overrides", f"cuda_src/{COMMON}"):
        shutil.copytree(ROOT / name, folder / name, ignore=generated)
    config = re.sub(r"^(hooks:\n.*|watch:.*)\n", "", (ROOT / "mkdocs.yml").read_text(), flags=re.MULTILINE)
    (folder / "mkdocs.yml").write_text(config)
    (folder / "notebooks").mkdir()
    (folder / "src/cuda_casebook").mkdir(parents=True)  # As a checkout, it is built without the shipped cases.
    book = Book(folder)
    for case, original in originals.items():
        real = load(REAL, original)
        text = real.text.replace(f'Case("{original}")', f'Case("{case}")')
        for other in set(re.findall(r"\]\(([\w-]+)\.md", text)) - set(originals):
            text = re.sub(rf"\]\({other}\.md[^)]*\)", f"]({case}.md)", text)
        book.notebook_path(case).write_text(text)
        if (sources := REAL.sources_folder(original)).exists():
            shutil.copytree(sources, book.sources_folder(case))
        notebook = load(book, case)
        for run in records.read_records(REAL, real).valid.values():
            records.save(book, notebook, replace(run, case=case))
    return Book(folder)  # A book lists its cases only once.


def fill_cache(book: Book, originals: dict[str, str], jobs: list[Job]) -> None:
    """Give each copy its original's run, as if the book had been built before."""
    done = {job.notebook.id: job for job in jobs}
    for case, original in originals.items():
        job = done[original]
        if job.setting and job.run:
            cache.remember(book, load(book, case), job.setting, replace(job.run, case=case))
