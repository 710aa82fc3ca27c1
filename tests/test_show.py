"""`casebook show`: the whole page as text, and the case as data."""

import json
import re

from support import ROOT, casebook, evidence_of

from cuda_casebook.cases.book import Book
from cuda_casebook.pages.text import as_text, page_as_text


def test_the_whole_page_has_the_recorded_output_and_the_json_has_the_page():
    page = casebook("show", "printf-argument-limit", "--full").stdout
    case = json.loads(casebook("show", "printf-argument-limit", "--json").stdout)
    symptom = next(result for step, result in _shown("printf-argument-limit") if step.kind == "reproduce")
    assert symptom.output in page
    assert case["page"] + "\n" == page
    assert case["answers"][0]["cause"] == case["cause"]
    assert case["answers"][0]["remedies"][0].keys() >= {"text", "command", "proven", "source", "condition"}


def _shown(case):
    evidence = evidence_of(case)
    return evidence.by_step(evidence.shown).items()


def test_no_page_keeps_the_themes_markup():
    for case in Book(ROOT).ids():
        prose = re.sub(r"(?ms)^(`{3,}).*?^\1$|(`+)[^`]+?\2", "", page_as_text(evidence_of(case)))
        assert re.findall(r"<div|<span|\{ [.#]|\?\?\? |&lt;|\]\((?!http)\S+\.md|```", prose) == [], case


def test_code_stays_as_it_is_and_a_link_names_its_case():
    page = "---\nt: x\n---\na\\_b &lt; `a\\_b &lt;` [more](other.md#x)\n\n"
    page += '??? quote "Folded"\n\n    ```{ .sh }\n    <div &lt;\n    ```'
    assert as_text(page) == "a_b < `a\\_b &lt;` more (`casebook show other`)\n\nFolded:\n\n```sh\n<div &lt;\n```"
