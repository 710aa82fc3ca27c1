"""The paste box, and the matcher behind it."""

import base64
import gzip
import io
import json
import re

import pytest
from logs import CODES, FORMS, LOGS, NO_PARTS, PARTS, TYPED, UNRELATED
from playwright.sync_api import expect
from visiting import ARCHITECTURE, BOOK, ask, choose, page_of

from cuda_casebook.cases.notebook import load
from cuda_casebook.evidence.records import read_records
from cuda_casebook.match.explain import explain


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
