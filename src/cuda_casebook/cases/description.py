"""A case as plain data: what `list` and `show` print."""

from collections.abc import Sequence
from typing import TypedDict

from cuda_casebook.cases.header import STAGES
from cuda_casebook.cases.listings import Listing
from cuda_casebook.cases.notebook import Entry, Notebook
from cuda_casebook.cases.overview import Offer, Overview, overviews
from cuda_casebook.cases.pasting import our_variables, pasteable, setup_line


class Row(TypedDict):
    id: str
    title: str
    stage: str
    reproduction: str


class RemedyData(TypedDict):
    text: str
    command: str
    proven: bool
    source: str
    condition: str
    needs_facts: bool


class AnswerData(TypedDict):
    id: str
    title: str
    cause: str
    remedies: list[RemedyData]


class Description(Row):
    cause: str
    fix: str
    tell: str
    symptoms: list[str]
    answers: list[AnswerData]
    sample: list[str]  # The first fix on our sample: its listings and commands.
    page: str


def rows_of(entries: Sequence[Entry]) -> list[Row]:
    ordered = sorted(entries, key=lambda entry: list(STAGES).index(entry.header.stage))
    return [_row(entry) for entry in ordered]


def description_of(notebook: Notebook, page: str = "") -> Description:
    header = notebook.header
    return Description(
        **_row(notebook),
        cause=header.cause,
        fix=header.fix,
        tell=header.tell,
        symptoms=header.symptoms,
        answers=[_answer(overview) for overview in overviews(notebook, [])],
        sample=_sample(notebook),
        page=page,
    )


def _row(entry: Entry) -> Row:
    header = entry.header
    return Row(id=entry.id, title=header.title, stage=header.stage, reproduction=header.reproduction)


def _answer(overview: Overview) -> AnswerData:
    remedies = [_remedy(offer) for offer in overview.offers]
    return AnswerData(id=overview.id, title=overview.title, cause=overview.cause, remedies=remedies)


def _remedy(offer: Offer) -> RemedyData:
    remedy = offer.remedy
    return RemedyData(
        text=remedy.text,
        command=remedy.command,
        proven=remedy.proven,
        source=remedy.source,
        condition=offer.condition,
        needs_facts=offer.needs_facts,
    )


def _sample(notebook: Notebook) -> list[str]:
    parts = []
    for item in notebook.first_fix():
        parts.append(f"{item.title}\n{item.text}\n" if isinstance(item, Listing) else f"$ {pasteable(item, notebook)}")
    if parts and our_variables(notebook):
        parts.insert(0, f"$ {setup_line(notebook)}")
    return parts
