"""A code cell as it appears on a page: sources, commands and their real output."""

import html
import re

from cuda_casebook.cases.listings import Listing
from cuda_casebook.cases.notebook import Code, steps_of
from cuda_casebook.cases.pasting import pasteable
from cuda_casebook.cases.steps import Result, Step, Verdict
from cuda_casebook.evidence.weigh import Evidence
from cuda_casebook.pages.markdown import fence, folded, plain, table

LONG_OUTPUT, EXCERPT, LONG_LINE, LONG_SOURCE = 16, 8, 400, 60
_TITLES = {
    "run": "Output",
    "reproduce": "The symptom",
    "control": "Without the fix",
    "verify": "The fix works",
    "refute": "No help",
}


def render_cell(cell: Code, evidence: Evidence) -> str:
    results = iter(evidence.results(steps_of(cell)))
    blocks: list[str] = []
    commands: list[str] = []  # Silent commands share a block with the next, to be copied in one go.
    lender = ""

    def flush() -> None:
        if commands:
            blocks.append(fence("\n".join(commands), "sh", title=lender and f"With CUDA {lender}", classes="command"))
            commands.clear()

    for item in cell:
        if isinstance(item, Listing):
            flush()
            blocks.append(render_listing(item))
            continue
        result, toolkit = next(results)
        if toolkit != lender:
            flush()
            lender = toolkit
        commands.append(pasteable(item, evidence.notebook))
        if result.output or result.not_run or item.kind != "run":
            flush()
            blocks.append(_outcome(item, result, evidence))
    flush()
    return "\n\n".join(blocks)


def render_listing(listing: Listing) -> str:
    classes = "diff" if listing.language == "diff" else ""  # The language itself leaves no class in the page.
    block = fence(listing.text, listing.language, title=listing.title, classes=classes)
    lines = listing.text.count("\n") + 1
    return folded(f"{plain(listing.title)}, {lines} lines", block) if lines > LONG_SOURCE else block


def marked_lines(step: Step, output: str) -> list[int]:
    """The lines, from 1, at which the step's expectations are first met."""
    lines: set[int] = set()
    for pattern in step.expect:
        if match := re.search(pattern, output, re.MULTILINE):
            first = output.count("\n", 0, match.start()) + 1
            lines.update((first, first + match[0].rstrip("\n").count("\n")))
    return sorted(lines)


def _outcome(step: Step, result: Result, evidence: Evidence) -> str:
    verdict = step.judge(result)
    if verdict == Verdict.NOT_RUN:
        return f"Not run: {plain(result.not_run)}.\n{{ .not-run }}"
    if step.view == "table":
        return table([[plain(cell) for cell in line.split("\t")] for line in result.output.split("\n")])
    # Without the symptom beside it, a fix that ran proves nothing.
    kind = step.kind if verdict == Verdict.HELD and evidence.verified else "run"
    title = _TITLES[kind] + (f" (exit status {result.status})" if result.status else "")
    block = _output(result.output or "(no output)", title, f"output no-copy {kind}", marked_lines(step, result.output))
    gpu = evidence.shown and evidence.shown.gpu
    return f"{block}\n\n{_chart(result.output, gpu.name if gpu else '')}" if step.view == "chart" else block


def _output(output: str, title: str, classes: str, marked: list[int]) -> str:
    whole = fence(output, "text", title=title, classes=classes, marked=marked)
    lines = output.split("\n")
    if len(lines) <= LONG_OUTPUT and max(map(len, lines)) <= 2 * LONG_LINE:
        return whole
    start = max(0, marked[0] - 3) if marked else 0
    excerpt = [line if len(line) <= LONG_LINE else f"{line[:LONG_LINE]} [...]" for line in lines[start:][:EXCERPT]]
    marks = [line - start for line in marked if line - start <= EXCERPT]
    short = fence("\n".join(excerpt), "text", title=f"{title}, excerpt", classes=classes, marked=marks)
    return f"{short}\n\n{folded(f'The whole output, {len(lines)} lines', whole)}"


def _chart(output: str, gpu: str) -> str:
    bars = [(label, float(ms)) for label, ms in re.findall(r"^(.+?): +(\d+(?:\.\d+)?) ms", output, re.MULTILINE)]
    longest = max((ms for _, ms in bars), default=0)
    if not longest:
        return ""
    rows = "".join(
        f'<span>{html.escape(label)}</span><span class="bar" style="width:{100 * ms / longest:.1f}%"></span>'
        f"<span>{ms:{'.0f' if ms >= 100 else '.3g'}} ms</span>"
        for label, ms in bars
    )
    caption = f"Measured on an {html.escape(gpu)}. Shorter is faster." if gpu else "Shorter is faster."
    return f'<figure class="chart"><div>{rows}</div><figcaption>{caption}</figcaption></figure>'
