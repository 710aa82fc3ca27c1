"""The site's files and links."""

import re
from html import unescape
from urllib.parse import unquote, urlsplit

from visiting import BOOK

from cuda_casebook.cases.notebook import load


def test_every_case_has_its_files_and_is_small(site):
    listed = (site / "llms.txt").read_text()
    for case in BOOK.ids():
        assert (site / f"cases/{case}/index.html").stat().st_size <= 100_000, case
        assert (site / f"cases/{case}/{case}.ipynb").exists()
        is_offered = f"{case}.zip" in (site / f"cases/{case}/index.html").read_text()
        assert is_offered == bool(load(BOOK, case).sources), case
        assert f"(cases/{case}.md)" in listed
        assert "**Cause.**" in (site / f"cases/{case}.md").read_text()


def test_a_released_zip_keeps_its_address_and_none_is_empty(site):
    assert (site / "cases/driver-not-loaded/driver-not-loaded.zip").exists()
    assert not (site / "cases/video-codec-fails/video-codec-fails.zip").exists()


def test_no_link_is_broken_and_no_markup_is_left(site):
    pages = {path: path.read_text() for path in site.rglob("index.html")}
    for path, text in pages.items():
        assert not re.search(r"<p>[^<]*(```|\{ \.)", text), path
        for link in map(urlsplit, map(unescape, re.findall(r'<\w+ [^<>]*?\b(?:href|src)="([^"]*)"', text))):
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve()
                target = target / "index.html" if target.is_dir() else target
                assert target.is_relative_to(site.resolve()) and target.exists(), (path, link)
                assert not link.fragment or f'id="{link.fragment}"' in pages[target], (path, link)


def test_the_error_page_says_which_codes_were_provoked(site):
    rows = (site / "reference/errors.md").read_text().splitlines()
    provoked = {row.split("`")[1] for row in rows if "[yes](" in row}
    assert {"cudaErrorIllegalAddress", "CUFFT_INVALID_SIZE"} <= provoked
    assert "cudaErrorECCUncorrectable" not in provoked


def test_every_answer_has_its_anchor(site, index):
    for case, advice in index["advice"].items():
        text = (site / f"cases/{case}/index.html").read_text()
        assert [text.count(f' id="{answer}"') for answer in advice["answers"]] == [1] * len(advice["answers"]), case
