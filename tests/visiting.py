"""What a visitor does on the site."""

import re
from urllib.parse import urlsplit

from logs import LOGS
from playwright.sync_api import expect
from support import ROOT

from cuda_casebook.cases.book import Book

BOOK = Book(ROOT)
ARCHITECTURE = next(iter(LOGS))


def search(page, query, *, by_keys=False):
    """The pages that the header's search lists, once it has answered this query."""
    box, meta = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result__meta")
    box.fill("")
    expect(meta).to_have_text("Type to start searching")
    if by_keys:
        box.press_sequentially(query)
        page.wait_for_timeout(500)  # Each key is a query of its own.
    else:
        box.fill(query)
    page.wait_for_function("(meta) => meta.textContent.includes('matching')", arg=meta.element_handle())
    links = page.eval_on_selector_all(".md-search-result__item > a:first-child", "(all) => all.map((a) => a.href)")
    return [page_of(link) for link in links]


def page_of(link):
    return urlsplit(link).path.removeprefix("/sub/path/").removeprefix("cases/").rstrip("/")


def ask(page, text):
    """The pages that the paste box links to, once it has answered."""
    page.locator("#log").fill(text)
    page.get_by_role("button", name="Find the cause").click()
    page.wait_for_function("document.getElementById('paste-status').textContent !== 'Reading…'")
    return [page_of(link) for link in page.eval_on_selector_all("#answers a", "(all) => all.map((a) => a.href)")]


def use_scheme(page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.evaluate("localStorage.clear()")  # The theme remembers the scheme of the first visit.
    page.reload()


def choose(page, name, text):
    page.set_input_files("#log-file", {"name": name, "mimeType": "", "buffer": text.encode()})


def contrast(locator, colour):
    """Of an element's colour against the page's background, as WCAG reckons it."""
    script = "(node, colour) => [getComputedStyle(node)[colour], getComputedStyle(document.body).backgroundColor]"
    own, ground = ([*map(float, re.findall(r"[\d.]+", each)), 1.0] for each in locator.evaluate(script, colour))
    blended = [own[3] * above + (1 - own[3]) * below for above, below in zip(own[:3], ground[:3], strict=True)]

    def light(rgb):
        return 0.05 + sum(share * (value / 255) ** 2.2 for share, value in zip((0.21, 0.72, 0.07), rgb, strict=False))

    return light(blended) / light(ground)
