"""Pages on narrow screens, in both schemes, and what is copied from them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import ROOT
from visiting import ask, use_scheme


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
