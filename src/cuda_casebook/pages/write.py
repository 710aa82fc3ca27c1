"""Writing every generated file into the docs folder, and removing those that no longer belong."""

import html
import json
from functools import cache, partial
from pathlib import Path

import jinja2

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.compile import cases_of
from cuda_casebook.cases.header import STAGES
from cuda_casebook.cases.notebook import Prose
from cuda_casebook.cases.pasting import our_variables, setup_line
from cuda_casebook.catalog import compatibility, error_codes, hardware, meanings, statuses
from cuda_casebook.evidence.standing import Standing
from cuda_casebook.evidence.weigh import Evidence
from cuda_casebook.files import write
from cuda_casebook.match.schema import Index
from cuda_casebook.pages import answers, builds, cells, markdown, parts, uses, versions
from cuda_casebook.pages.codes import provoked
from cuda_casebook.pages.downloads import Hosting, jupyter_notebook, source_archive
from cuda_casebook.pages.ledger import INDEX, fingerprint, renewing
from cuda_casebook.pages.memo import Memo

_OVERVIEWS = (
    *("cases/index.md", "reference/symptoms.md", "reference/versions.md"),
    *("reference/uses.md", "reference/compatibility.md", "reference/errors.md", "llms.txt"),
)


def write_pages(book: Book, docs: Path, evidences: list[Evidence], index: Index, hosting: Hosting, memo: Memo) -> None:
    files = {INDEX: json.dumps(index, separators=(",", ":")).encode()}
    for evidence in evidences:
        notebook, case = evidence.notebook, evidence.notebook.id
        files[f"cases/{case}.md"] = memo.of(evidence, "pages", partial(case_page, evidence, hosting)).encode()
        files[f"cases/{case}/{case}.ipynb"] = jupyter_notebook(book, notebook, hosting, standalone=True).encode()
        # Without sources no page offers it, but its address stays for the commands that it holds.
        if notebook.sources or notebook.steps():
            files[f"cases/{case}/{case}.zip"] = source_archive(notebook)
    notebooks = [evidence.notebook for evidence in evidences]
    context = {"evidences": evidences, "notebooks": notebooks, "hosting": hosting, "uses": uses.uses(notebooks)}
    for name in _OVERVIEWS:
        files[name] = _templates().get_template(f"{Path(name).name}.j2").render(context).encode()
    files["reference/builds.md"] = memo.of_the_package("builds-page", partial(builds_page, index)).encode()
    files[builds.FORM_DATA] = builds.form_data(index["builds"]).encode()
    files |= parts.split(index, parts.named_pages(docs, files))
    with renewing(docs, {name: fingerprint(content) for name, content in files.items()}):
        for name, content in files.items():
            write(docs / name, content)


def copy_markdown(docs: Path, site: Path) -> None:
    """Offer each page as Markdown too. Its relative links hold there as they do in the docs folder."""
    for path in docs.rglob("*.md"):
        write(site / path.relative_to(docs), path.read_bytes())


def case_page(evidence: Evidence, hosting: Hosting) -> str:
    notebook = evidence.notebook
    parts = [cell.text if isinstance(cell, Prose) else cells.render_cell(cell, evidence) for cell in notebook.cells]
    body, _, references = "\n\n".join(parts).partition("\n## References\n")
    context = {"evidence": evidence, "notebook": notebook, "body": body, "references": references, "hosting": hosting}
    return _templates().get_template("case.md.j2").render(context)


def builds_page(index: Index) -> str:
    return _templates().get_template("builds.md.j2").render(builds=builds, built=index["builds"])


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    templates = jinja2.Environment(
        loader=loader, undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    templates.filters |= {"plain": markdown.plain, "inline": markdown.inline, "code": markdown.code}
    # The theme puts front matter into the HTML as it is.
    templates.filters["meta"] = lambda text: json.dumps(html.escape(text.replace("`", "")))
    templates.globals |= {
        "stages": STAGES,
        "Standing": Standing,
        "cases_of": cases_of,
        "render_answers": answers.render_answers,
    }
    templates.globals |= {"versions": versions, "compatibility": compatibility, "codes": error_codes.codes}
    templates.globals |= {"hardware": hardware, "provoked": provoked, "meanings": meanings, "statuses": statuses}
    templates.globals |= {"our_variables": our_variables, "setup_line": setup_line, "fence": markdown.fence}
    return templates
