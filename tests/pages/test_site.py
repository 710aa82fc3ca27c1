"""The whole site, built from the records by a bare `mkdocs build` and served under a sub-path to a real browser."""

import base64
import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from logs import CODES, FORMS, LOGS, NO_PARTS, PARTS, TYPED, UNRELATED
from playwright.sync_api import expect
from support import ROOT, serving

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.notebook import load
from cuda_casebook.evidence.records import read_records
from cuda_casebook.match.explain import explain

BOOK = Book(ROOT)
ARCHITECTURE = next(iter(LOGS))
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    copy = tmp_path_factory.mktemp("book")
    for name in ("notebooks", "cuda_src", "records", "docs", "overrides", "src"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "mkdocs.yml", copy)
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", "www/sub/path"]
    subprocess.run(command, cwd=copy, env={**os.environ, "CASEBOOK_FROM_RECORDS": "1"}, check=True)
    return copy / "www/sub/path"


@pytest.fixture(scope="module")
def url(site):
    with serving(site.parent.parent) as address:
        yield f"{address}sub/path/"


@pytest.fixture
def page(browser, url):
    """The home page. No test may cause a script error, or a request that leaves the site or carries data."""
    context, faults = browser.new_context(), []
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: (sent.url.startswith((url, "blob:")) and not sent.post_data) or faults.append(sent))
    page.goto(url)
    yield page
    context.close()
    assert faults == []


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


def contrast(locator, colour):
    """Of an element's colour against the page's background, as WCAG reckons it."""
    script = "(node, colour) => [getComputedStyle(node)[colour], getComputedStyle(document.body).backgroundColor]"
    own, ground = ([*map(float, re.findall(r"[\d.]+", each)), 1.0] for each in locator.evaluate(script, colour))
    blended = [own[3] * above + (1 - own[3]) * below for above, below in zip(own[:3], ground[:3], strict=True)]

    def light(rgb):
        return 0.05 + sum(share * (value / 255) ** 2.2 for share, value in zip((0.21, 0.72, 0.07), rgb, strict=False))

    return light(blended) / light(ground)


def test_a_log_needs_only_a_small_part_of_the_site(page, site):
    asked = []
    page.context.route("**/*.json", lambda route: (asked.append(page_of(route.request.url)), route.continue_()))
    page.reload()
    ask(page, ARCHITECTURE)
    assert "generated/parts/cases/unsupported-gpu-architecture.json" in asked
    assert sum(len(gzip.compress((site / name).read_bytes())) for name in set(asked)) < 450_000


@pytest.mark.parametrize("give", ["text", "file", "large file"])
def test_the_log_and_its_answers_are_kept_for_this_tab(page, url, give):
    if give == "text":
        page.locator("#log").fill(ARCHITECTURE)
    else:
        choose(page, "build.log", ARCHITECTURE + "\nok" * (2_000_000 if give == "large file" else 0))
    page.locator(".card h2 a").click()
    page.wait_for_url("**/cases/**")
    for come_back in (page.go_back, page.reload, page.get_by_role("button", name="Find the cause").click):
        come_back()
        expect(page.locator(".card samp")).to_have_text(ARCHITECTURE)
        shown = page.locator("#log").input_value() or page.locator("#log").get_attribute("placeholder")
        assert shown.startswith(ARCHITECTURE if give == "text" else "build.log")
    other_tab = page.context.new_page()
    other_tab.goto(url)
    assert (other_tab.locator("#log").input_value(), other_tab.locator(".card").count()) == ("", 0)
    page.get_by_role("button", name="Clear", exact=True).last.click()
    page.reload()
    assert (page.locator("#log").input_value(), page.locator(".card").count()) == ("", 0)


@pytest.mark.parametrize(
    "refusal",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new DOMException('no', 'SecurityError') } })",
    ],
)
def test_without_storage_it_answers_and_says_so(page, refusal):
    page.add_init_script(refusal)
    page.reload()
    assert ask(page, ARCHITECTURE)[0] == "unsupported-gpu-architecture"
    expect(page.locator("#paste-status")).to_contain_text("will not keep this log")


def test_on_a_phone_a_tap_brings_the_cause_and_the_first_remedy_into_view(page):
    page.set_viewport_size({"width": 390, "height": 720})
    frames = '  File "/home/me/miniconda3/lib/python3.12/site-packages/torch/nn/module.py", line 15, in call\n' * 9
    for message in ["torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. " + "More. " * 60, *LOGS]:
        ask(page, f"Traceback (most recent call last):\n{frames}{message}")
        cause, remedy = (page.locator(each).first.bounding_box() for each in (".card > p", ".card .remedy"))
        assert cause["y"] >= 48 and remedy["y"] + remedy["height"] <= 720, message


def test_a_part_of_a_message_is_an_answer_and_a_symptom_is_no_failure_to_match(page):
    ask(page, "illegal memory access")
    expect(page.locator(".card h2")).to_contain_text("illegal memory access")
    ask(page, "GPU memory is full")
    expect(page.locator("#paste-status")).to_contain_text("closest pages")


def test_an_unknown_log_gets_next_steps(page, site):
    for log in ("KeyError: 'qqqzzz'", "qqqzzz", "KeyError: 'qqqzzz'\nmake: *** [a.cu.o] Error 1"):
        links = ask(page, log)
        assert "doctor" in links, log
        for link in page.eval_on_selector_all("#answers li a", "(all) => all.map((a) => a.pathname)"):
            assert (site / link.removeprefix("/sub/path/") / "index.html").is_file()
    assert "doctor" not in ask(page, ARCHITECTURE)
    # The header has such a link if repo_url is set.
    page.evaluate("""document.body.insertAdjacentHTML("beforeend", '<a class="md-source" href="/repository"></a>')""")
    assert ask(page, "qqqzzz")[-1] == "/repository"


def test_a_wrapper_whose_cause_was_found_is_not_offered(page):
    wrapper = "make: *** [a.cu.o] Error 1"
    assert "build-log-without-cause" in ask(page, wrapper)
    assert "build-log-without-cause" not in ask(page, f"{ARCHITECTURE}\n{wrapper}")


@pytest.mark.parametrize("file", ["parts/core.json", "parts/cases/*", "matcher.js", "scan.js"])
def test_a_failed_download_is_told_in_words_and_tried_again(page, file):
    page.context.route(f"**/{file}", lambda route: route.abort())
    page.reload()
    for _ in range(2):
        assert ask(page, ARCHITECTURE) == []
        expect(page.locator("#paste-status")).to_contain_text("could not be downloaded. Check your connection")
    page.context.unroute(f"**/{file}")
    assert ask(page, ARCHITECTURE)[0] == "unsupported-gpu-architecture"


def test_the_picker_shows_its_focus_and_only_the_file_in_use(page):
    picker = page.locator("#log-file")
    page.get_by_role("button", name="Find the cause").press("Tab")
    expect(picker).to_be_focused()
    assert picker.evaluate("(node) => getComputedStyle(node).outlineStyle") == "solid"
    choose(page, "old.log", ARCHITECTURE)
    assert picker.input_value().endswith("old.log")
    page.locator("#log").fill("700")
    assert picker.input_value() == ""
    assert "old.log" not in page.locator("#log").get_attribute("placeholder")


@pytest.mark.parametrize("width", [360, 1280])
def test_rows_can_be_read_and_their_head_stays_in_view(page, url, width):
    page.set_viewport_size({"width": width, "height": 720})
    script = """() => {
        const boxes = (name) => [...document.querySelectorAll(name)].map((node) => node.getBoundingClientRect());
        const cut = boxes("td").filter((box) => box.right > boxes(".md-content")[0].right);
        return [cut.length, boxes("tr").filter((box) => box.height > 290).length];
    }"""
    for name in ("symptoms", "errors", "versions"):
        page.goto(f"{url}reference/{name}/")
        assert page.evaluate(script) == [0, 0], name
        page.locator("tbody tr").nth(12).evaluate("(row) => row.scrollIntoView()")
        assert 40 <= page.locator("thead").first.bounding_box()["y"] <= 50, name


def test_a_diff_is_copied_as_the_new_code(page, url):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{url}cases/illegal-memory-access/")
    diff = page.locator(".answer .diff").first
    new = (ROOT / "cuda_src/illegal-memory-access" / diff.locator(".filename").inner_text().split()[-1]).read_text()
    added = [line[1:].rstrip() for line in diff.locator(".gi").all_text_contents()]
    assert added and diff.locator(".gd").count()
    diff.get_by_title("Copy to clipboard").click()
    by_button = page.evaluate("navigator.clipboard.readText()")
    diff.locator("code").select_text()
    page.keyboard.press("Control+c")
    for copied in (by_button, page.evaluate("navigator.clipboard.readText()")):
        assert set(added) <= set(copied.splitlines()) <= set(new.splitlines())


def test_no_flag_breaks_after_its_hyphen(page, url):
    script = """() => {
        const walker = document.createTreeWalker(document.querySelector(".md-content"), NodeFilter.SHOW_TEXT);
        const flags = [];
        for (let text; (text = walker.nextNode()); )
            for (const { 0: flag, index } of text.data.matchAll(/(?<![\\w-])--?[a-z][\\w-]{1,18}(?!\\S{4})/gi)) {
                const range = new Range();
                range.setStart(text, index);
                range.setEnd(text, index + flag.length);
                flags.push([flag, new Set([...range.getClientRects()].map((box) => box.top)).size]);
            }
        return flags;
    }"""
    ask(page, "nvcc fatal   : Unknown option '-fPIC'")
    for path in ("", "cases/host-flag-passed-to-nvcc/"):
        page.goto(url + path)
        for width in range(340, 420, 10):
            page.set_viewport_size({"width": width, "height": 720})
            flags = page.evaluate(script)
            assert flags and [flag for flag, lines in flags if lines > 1] == [], (path, width)


def test_the_browser_and_the_command_line_agree(page, index):
    inputs = [form(log) for log in [*LOGS, *UNRELATED] for form in FORMS.values()]
    inputs += [b"700", b"invalid argument", b"constructor", b"x" * 600_000 + ARCHITECTURE.encode() + b" y" * 300]
    inputs += [f"C:\\Users\\me: {text}".encode() for text in [*index["codes"], *CODES]] + [b"227", b"cudaSuccess"]
    inputs += [text.encode() for text in (*TYPED, *PARTS, *NO_PARTS)]
    for notebook in (load(BOOK, case) for case in BOOK.ids()):
        texts = [*notebook.header.symptoms[:2], *(signature.reported for signature in notebook.header.signatures)]
        texts += [f"{text}\nin C:\\Users\\me\\miniconda3\\torch" for text in texts[2:]]
        texts.append(" ".join(notebook.header.title.split()[1:5]))
        texts += ["\n".join(step.output for step in run.steps) for run in read_records(BOOK, notebook).valid.values()]
        inputs += [text.encode() for text in texts if text.strip()]
    script = """async (inputs) => {
        const worker = new Worker("assets/matcher.js"), answers = [];
        for (const text of inputs) {
            worker.postMessage({ log: new Blob([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))]) });
            answers.push((await new Promise((resolve) => (worker.onmessage = resolve))).data);
        }
        return JSON.stringify(answers);
    }"""
    answers = json.loads(page.evaluate(script, [base64.b64encode(data).decode() for data in inputs]))
    for data, theirs in zip(inputs, answers, strict=True):
        ours, theirs = explain(io.BytesIO(data), index).to_json(), theirs["answer"]
        if b"\x92" in data or b"\xf6" in data:  # Each side guesses a code page in its own way, for the quote only.
            ours, theirs = ([match | {"evidence": ""} for match in each["matches"]] for each in (ours, theirs))
        assert ours == theirs, data[:300]


def test_the_paste_box_works_by_keyboard_and_keeps_text_as_text(page):
    page.locator("#log").focus()
    page.keyboard.insert_text(f"<img src=x onerror=alert(1)> {ARCHITECTURE}")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".card samp")).to_contain_text("<img src=x")
    assert page.locator("#answers img").count() == 0
    page.wait_for_timeout(500)  # Typing asks once more, a moment later.
    page.locator(".card h2 a").press("Enter")
    expect(page).to_have_url(re.compile("/sub/path/cases/unsupported-gpu-architecture/#too-new"))
    expect(page.locator("#too-new")).to_be_in_viewport()


def test_a_card_has_the_remedies_of_the_command_line_and_copies_one(page, index):
    log = b"x.cpp:1:10: fatal error: cuda_runtime.h: No such file or directory"
    remedies = explain(io.BytesIO(log), index).matches[0].remedies
    files = {"a.log": b"all is well", "b.log.gz": gzip.compress(log)}
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_input_files("#log-file", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])
    expect(page.locator(".card .quote span")).to_have_text("b.log.gz: Line 1")
    backings = [re.compile("Proved" if remedy.proven else "Not run") for remedy in remedies]
    expect(page.locator(".card .backing")).to_have_text(backings)
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == remedies[0].command


def test_a_code_without_a_case_gets_a_card(page):
    page.locator("#log").fill("solve.cu:40: CUSPARSE_STATUS_ZERO_PIVOT")
    expect(page.locator("#answers .card")).to_contain_text("a zero on the matrix's diagonal")
    expect(page.locator("#answers .card")).to_contain_text("export CUSPARSE_LOG_LEVEL=1")


def test_the_error_page_says_which_codes_were_provoked(site):
    rows = (site / "reference/errors.md").read_text().splitlines()
    provoked = {row.split("`")[1] for row in rows if "[yes](" in row}
    assert {"cudaErrorIllegalAddress", "CUFFT_INVALID_SIZE"} <= provoked
    assert "cudaErrorECCUncorrectable" not in provoked


def test_every_answer_has_its_anchor(site, index):
    for case, advice in index["advice"].items():
        text = (site / f"cases/{case}/index.html").read_text()
        assert [text.count(f' id="{answer}"') for answer in advice["answers"]] == [1] * len(advice["answers"]), case


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_a_10_mb_log_never_enters_the_page(page, event):
    script = """([event, message]) => {
        const log = "compiling one more source file of this large build\\n".repeat(200_000) + message;
        const data = new DataTransfer(), options = { bubbles: true, cancelable: true };
        event === "paste" ? data.setData("text", log) : data.items.add(new File([log], "build.log"));
        return document.getElementById("log").dispatchEvent(event === "paste"
            ? new ClipboardEvent(event, { ...options, clipboardData: data })
            : new DragEvent(event, { ...options, dataTransfer: data }));
    }"""
    assert page.evaluate(script, [event, ARCHITECTURE]) is False, "the browser would lay the log out"
    expect(page.locator(".card")).to_contain_text("Line 200001")
    assert any(worker.url.endswith("matcher.js") for worker in page.workers)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_accessibility_and_phone_width(page, url, scheme, width):
    use_scheme(page, scheme)
    page.set_viewport_size({"width": width, "height": 800})
    cases = ("atomic-undefined-for-architecture", "uncoalesced-access", "launch-timeout")
    for path in (
        "",
        "cases/",
        "reference/uses/",
        "reference/versions/",
        "reference/compatibility/",
        "using/",
        *(f"cases/{c}/" for c in cases),
    ):
        page.goto(url + path)
        if not path:
            page.fill("#log", "700")
            expect(page.locator(".card")).to_be_visible()
        violations = Axe().run(page).response["violations"]
        grave = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(path, each["id"], each["nodes"][0]["html"][:200]) for each in grave] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
