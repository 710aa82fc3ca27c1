"""The search in the header."""

import re

from logs import PARTS, TYPED
from playwright.sync_api import expect
from visiting import ARCHITECTURE, BOOK, ask, contrast, search, use_scheme

from cuda_casebook.cases.notebook import load


def test_search_finds_each_case(page):
    # As a person would type it: the first words of the message.
    queries = {case: " ".join(load(BOOK, case).header.title.split()[:8]) for case in BOOK.ids()}
    assert [query for case, query in queries.items() if case not in search(page, query)[:3]] == []


def test_the_search_and_the_paste_box_start_from_the_same_page(page):
    wanted = TYPED | PARTS | {"error 212": "reference/errors", "the doctor": "doctor", "CASEBOOK_JOBS": "using"}
    assert {query: ask(page, query)[0] for query in wanted} == wanted
    assert {query: search(page, query)[0] for query in wanted} == wanted


def test_search_reads_the_text_of_every_page(page):
    search(page, "import-linter")
    expect(page.locator(".md-search-result__item").nth(1)).to_contain_text("Architecture")
    assert "reference/compatibility" in search(page, "newest GCC dialects")
    assert search(page, "<img src=x onerror=alert(1)> (* [12 " + ARCHITECTURE)[0] == "unsupported-gpu-architecture"
    assert page.locator(".md-search-result img").count() == 0
    assert search(page, "qqqzzz") == []


def test_search_works_by_keyboard_and_highlights_brightly_in_the_dark(page):
    use_scheme(page, "dark")
    assert search(page, "cannot find -lcudart", by_keys=True)[0] == "cuda-library-not-linked"
    assert contrast(page.locator(".md-search-result mark").first, "color") >= 7
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/sub/path/cases/cuda-library-not-linked/\?h=.*lcudart"))
    assert contrast(page.locator(".md-content mark").first, "backgroundColor") >= 7
