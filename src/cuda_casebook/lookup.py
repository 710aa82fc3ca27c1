"""What the reading commands ask of the cases in reach. In casebook.pyz the build has worked it out beforehand."""

import warnings
from typing import TYPE_CHECKING, cast

from cuda_casebook.cases.book import Book, select
from cuda_casebook.cases.index import compiled_index, load_index
from cuda_casebook.errors import CasebookWarning
from cuda_casebook.files import IN_ONE_FILE, PACKAGE, read_json
from cuda_casebook.match.schema import Index

if TYPE_CHECKING:
    from cuda_casebook.cases.description import Description, Row


def find_index() -> Index:
    return compiled_index() if IN_ONE_FILE else load_index(_book())


def rows() -> "list[Row]":
    """One for each case, in the order of their stages."""
    if IN_ONE_FILE:
        return cast("list[Row]", read_json(PACKAGE / "shipped/rows.json"))
    from cuda_casebook.cases.description import rows_of
    from cuda_casebook.cases.reading import read_cases

    book = _book()
    reading = read_cases(book, book.ids())
    for problem in reading.problems:
        warnings.warn(problem, CasebookWarning, stacklevel=1)
    return rows_of(reading.entries)


def describe(case: str, *, with_page: bool) -> "Description":
    if IN_ONE_FILE:
        select([case], [row["id"] for row in rows()])
        return cast("Description", read_json(PACKAGE / f"shipped/cases/{case}.json"))
    from cuda_casebook.cases.description import description_of
    from cuda_casebook.cases.notebook import load

    book = _book()
    notebook = load(book, book.select([case])[0])
    if not with_page:
        return description_of(notebook)
    from cuda_casebook.evidence.records import read_records
    from cuda_casebook.evidence.weigh import Evidence
    from cuda_casebook.pages.text import page_as_text

    return description_of(notebook, page_as_text(Evidence(notebook, read_records(book, notebook))))


def _book() -> Book:
    book = Book.find()
    book.warn()
    return book
