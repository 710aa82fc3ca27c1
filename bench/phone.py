"""The paste box on a slow phone, at a first visit with an empty cache."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from bench.books import REAL, make_book
from bench.measuring import CASEBOOK, Row, cost
from bench.slow_phone import SLOWDOWN, slow_host, slowed

VISITS = 5
PASTING = 3  # Seconds from the loaded page to the tap, for a person who has the log at hand.
TRACEBACK = """Traceback (most recent call last):
  File "/home/me/train.py", line 88, in <module>
    loss = model(batch).sum()
RuntimeError: CUDA error: an illegal memory access was encountered
CUDA kernel errors might be asynchronously reported at some other API call.
"""
# Gives the seconds since the visit began: at the tap, and once the answer is painted.
TAP = """(log) => new Promise((resolve) => {
    const tapped = performance.now();
    const painted = () => setTimeout(() => resolve([tapped / 1000, performance.now() / 1000]));
    new MutationObserver(() => requestAnimationFrame(painted)).observe(answers, { childList: true });
    document.getElementById("log").value = log;
    document.querySelector("#paste [type=submit]").click();
})"""
WORK = """() => new Promise((resolve) => {
    const code = "let sum = 0, start = performance.now(); for (let n = 0; n < 1e8; n++) sum += n % 7;";
    const worker = new Worker(URL.createObjectURL(new Blob([code, "postMessage(performance.now() - start)"])));
    worker.onmessage = ({ data }) => resolve(data / 1000);
})"""


def measure(folder: Path) -> Iterator[Row]:
    make_book(folder, {case: case for case in REAL.ids()})
    cost(CASEBOOK, "build", "--from-records", cwd=folder)
    yield from measure_site(folder / "site")


def measure_site(site: Path) -> Iterator[Row]:
    chromium = shutil.which(os.environ.get("CASEBOOK_BROWSER", "chromium"))
    if not chromium:
        raise SystemExit("The part `phone` needs chromium on PATH, or another name in CASEBOOK_BROWSER.")
    largest = max(path.stat().st_size for path in site.glob("cases/*/index.html"))
    yield Row("The largest case page, against its limit", largest / 1000, 100, 1, "KB")
    with slow_host(site) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield _slowdown(browser)
        for what, log in (("a traceback", TRACEBACK), ("a symptom in words", "my kernel prints nothing")):
            visits = [_visit(browser, address, log, PASTING) for _ in range(VISITS)]
            wait = median(shown - tapped for tapped, shown in visits)
            yield Row(f"Phone: from the tap to the answer for {what}, {PASTING} s after the page loaded", wait, 1, 1)
        visits = [_visit(browser, address, TRACEBACK, 0) for _ in range(VISITS)]
        wait = median(shown - tapped for tapped, shown in visits)
        yield Row("Phone: from the tap to the answer for a traceback, the moment the page loaded", wait, 1, None)
        yield Row("Phone: from the address to that answer", median(shown for _, shown in visits), 1, None)


def _visit(browser: Browser, address: str, log: str, pause: float) -> tuple[float, float]:
    with _phone(browser) as page, slowed(_renderers(browser)):
        before = _renderers(browser)
        page.goto(address)
        if not set(_renderers(browser)) <= set(before):
            raise SystemExit("The page has moved to a process that is not slowed.")
        page.wait_for_timeout(1000 * pause)
        tapped, shown = page.evaluate(TAP, log)
        if not page.locator("#answers a[href*='/cases/']").count():
            raise SystemExit(f"No answer: {page.locator('#paste-status').inner_text()}")
    return tapped, shown


def _slowdown(browser: Browser) -> Row:
    with _phone(browser) as page:
        free = min(page.evaluate(WORK) for _ in range(3))
        with slowed(_renderers(browser)):
            braked = page.evaluate(WORK)
    return Row(f"Phone: a loop in a worker, against the same at full speed (meant: {SLOWDOWN})", braked, free, None)


def _phone(browser: Browser) -> Page:
    """With a cache of its own."""
    return browser.new_page(viewport={"width": 390, "height": 720}, is_mobile=True, has_touch=True)


def _renderers(browser: Browser) -> list[int]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [process["id"] for process in processes if process["type"] == "renderer"]
