"""The generated pages as Markdown, from the templates."""

import html
import json
from functools import cache
from pathlib import Path

import jinja2

from cuda_casebook.cases.compile import cases_of
from cuda_casebook.cases.header import STAGES
from cuda_casebook.cases.notebook import Prose
from cuda_casebook.cases.pasting import our_variables, setup_line
from cuda_casebook.catalog import compatibility, error_codes, hardware, meanings, statuses
from cuda_casebook.evidence.standing import Standing
from cuda_casebook.evidence.weigh import Evidence
from cuda_casebook.match.schema import Index
from cuda_casebook.pages import answers, builds, cells, markdown, uses, versions, wheel
from cuda_casebook.pages.codes import provoked
from cuda_casebook.pages.downloads import Hosting

_OVERVIEWS = (
    *("cases/index.md", "reference/symptoms.md", "reference/versions.md"),
    *("reference/uses.md", "reference/compatibility.md", "reference/errors.md", "llms.txt"),
)


def overviews(evidences: list[Evidence], hosting: Hosting) -> dict[str, str]:
    """The pages that list many cases, by their paths."""
    notebooks = [evidence.notebook for evidence in evidences]
    context = {"evidences": evidences, "notebooks": notebooks, "hosting": hosting, "uses": uses.uses(notebooks)}
    return {name: _templates().get_template(f"{Path(name).name}.j2").render(context) for name in _OVERVIEWS}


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
        "wheel_name": wheel.NAME,
    }
    templates.globals |= {"versions": versions, "compatibility": compatibility, "codes": error_codes.codes}
    templates.globals |= {"hardware": hardware, "provoked": provoked, "meanings": meanings, "statuses": statuses}
    templates.globals |= {"our_variables": our_variables, "setup_line": setup_line, "fence": markdown.fence}
    return templates
