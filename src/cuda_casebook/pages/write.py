"""Writing every generated file into the docs folder, and removing those that no longer belong."""

import json
from functools import partial
from pathlib import Path

from cuda_casebook.cases.book import Book
from cuda_casebook.evidence.weigh import Evidence
from cuda_casebook.files import write
from cuda_casebook.match.schema import Index
from cuda_casebook.pages import builds, one_file, parts, wheel
from cuda_casebook.pages.downloads import Hosting, jupyter_notebook, source_archive
from cuda_casebook.pages.ledger import INDEX, fingerprint, renewing
from cuda_casebook.pages.memo import Memo
from cuda_casebook.pages.render import builds_page, case_page, overviews


def write_pages(book: Book, docs: Path, evidences: list[Evidence], index: Index, hosting: Hosting, memo: Memo) -> None:
    files = {INDEX: json.dumps(index, separators=(",", ":")).encode()}
    for evidence in evidences:
        notebook, case = evidence.notebook, evidence.notebook.id
        files[f"cases/{case}.md"] = memo.of(evidence, "pages", partial(case_page, evidence, hosting)).encode()
        files[f"cases/{case}/{case}.ipynb"] = jupyter_notebook(book, notebook, hosting, standalone=True).encode()
        # Without sources no page offers it, but its address stays for the commands that it holds.
        if notebook.sources or notebook.steps():
            files[f"cases/{case}/{case}.zip"] = source_archive(notebook)
    for name, text in overviews(evidences, hosting).items():
        files[name] = text.encode()
    files["reference/builds.md"] = memo.of_the_package("builds-page", partial(builds_page, index)).encode()
    files[builds.FORM_DATA] = builds.form_data(index["builds"]).encode()
    files |= parts.split(index, parts.named_pages(docs, files))
    files[one_file.NAME] = one_file.one_file(evidences, index, memo)
    files[wheel.NAME] = wheel.wheel()
    with renewing(docs, {name: fingerprint(content) for name, content in files.items()}):
        for name, content in files.items():
            write(docs / name, content)


def copy_markdown(docs: Path, site: Path) -> None:
    """Offer each page as Markdown too. Its relative links hold there as they do in the docs folder."""
    for path in docs.rglob("*.md"):
        write(site / path.relative_to(docs), path.read_bytes())
