"""Where a book's site comes from and goes to, whichever builder makes it."""

import os
import shutil
from pathlib import Path

import tomli

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.collection import MARK, Collection
from cuda_casebook.errors import CasebookError, unknown
from cuda_casebook.files import read_text
from cuda_casebook.pages.ledger import fingerprint, is_ours, renewing

SETTINGS = ("site_name", "site_url")


def frame(book: Book) -> Collection:
    """The collection whose mkdocs.yml and docs/ surround the cases. A mkdocs.yml beside a mark is the project's."""
    if (book.root / "mkdocs.yml").is_file() and not book.home.is_marked:
        return book.home
    return Collection.shipped()


def settings(book: Book) -> dict[str, str]:
    """What the collection's casebook.toml, and then CASEBOOK_SITE_URL, change in mkdocs.yml."""
    address = os.environ.get("CASEBOOK_SITE_URL")
    return _in_the_mark(book) | ({"site_url": address} if address else {})


def _in_the_mark(book: Book) -> dict[str, str]:
    if not book.home.is_marked:
        return {}
    path = book.root / MARK
    try:
        table = tomli.loads(read_text(path))
    except tomli.TOMLDecodeError as error:
        raise CasebookError(f'{path}: {error}. Write each line like this: site_name = "Our cases"') from None
    for key, value in table.items():
        if key not in SETTINGS:
            raise CasebookError(f"{path}: {unknown('key', key, SETTINGS)}")
        if not isinstance(value, str):
            raise CasebookError(f"{path}: {key} is text. Put it in quotes.")
    return table


def destination(book: Book) -> Path:
    site = Path.cwd() / "site" if book.packaged else book.root / "site"
    # Hidden files alone are no site: they may be the checkout of a publishing branch.
    if (site.is_file() or any(site.glob("[!.]*"))) and not is_ours(site):
        raise CasebookError(f"{site} holds files that are not the casebook's. Move it, or build in another folder.")
    return site


def docs_folder(source: Collection, work: Path) -> Path:
    """The folder to write the pages into. The package may be read-only, so its docs are copied."""
    if not source.packaged:
        return source.root / "docs"
    generated = shutil.ignore_patterns("cases", "reference", "generated", "llms.txt", "*.pyz", "*.whl")
    return Path(shutil.copytree(source.root / "docs", work / "docs", ignore=generated))


def publish(built: Path, site: Path) -> None:
    """Move a whole new site into place. Files that someone has added there, such as a CNAME, stay."""
    files = {path.relative_to(built).as_posix(): path for path in built.rglob("*") if path.is_file()}
    with renewing(site, {name: fingerprint(path.read_bytes()) for name, path in files.items()}):
        for name, path in files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, site / name)
