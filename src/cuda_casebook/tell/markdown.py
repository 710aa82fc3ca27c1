"""Answers as common Markdown, for a job's summary and a notebook. A log's own lines stand only in fences."""

from collections.abc import Callable

from cuda_casebook.match.explanation import ErrorCode, Explanation, Match, Remedy
from cuda_casebook.pages.markdown import inline, plain
from cuda_casebook.tell.outline import NEXT_STEP, REPORTED, SHOWN, outline

Aside = Callable[[str], list[str]]  # More blocks to show under a command.


def as_markdown(answer: Explanation, aside: Aside = lambda command: []) -> str:
    shown = outline(answer)
    blocks = [shown.verdict]
    if shown.first_error:
        blocks += ["The first error:", fenced(shown.first_error.evidence)]
    for code in answer.codes:
        blocks += _code_card(code, aside)
    for match in shown.causes:
        blocks += _card(match, aside)
    if shown.others:
        blocks.append("Other causes that fit, and how to tell:")
        blocks.append("\n".join(f"- `{match.id}`: {inline(match.tell)}" for match in shown.others))
    if shown.is_unknown:
        blocks.append(NEXT_STEP)
    return "\n\n".join(filter(None, blocks)) + "\n"


def fenced(text: str, language: str = "text") -> str:
    ticks = "```"
    while ticks in text:
        ticks += "`"
    return f"{ticks}{language}\n{text}\n{ticks}"


def _code_card(code: ErrorCode, aside: Aside) -> list[str]:
    blocks = [f"### `{code.name}` ({code.library} code {code.number})", fenced(code.evidence)]
    blocks.append(f"**Meaning.** {inline(code.meaning)}")
    for remedy in code.remedies:
        blocks += _remedy("Next", remedy, aside)
    return blocks


def _card(match: Match, aside: Aside) -> list[str]:
    blocks = [f"### {inline(match.title)}", fenced(match.evidence)]
    if match.reported:
        blocks.append(f"({REPORTED})")
    blocks.append(f"**Cause.** {inline(f'{match.cause} {match.hint}')}")
    for place, remedy in enumerate(match.remedies[:SHOWN]):
        blocks += _remedy("Else" if place else "Fix", remedy, aside)
    if not match.remedies:
        blocks.append(f"**Fix.** {inline(match.fix)}")
    return [*blocks, f"More: `casebook show {match.id} --full`"]


def _remedy(label: str, remedy: Remedy, aside: Aside) -> list[str]:
    words = f"**{label}.** {inline(remedy.text)}"
    if remedy.proven:
        words += " (Proved on our sample.)"
    elif remedy.source.startswith("https://"):
        words += f" (Not run by us; [source](<{remedy.source}>).)"
    elif remedy.source:
        words += f" (Not run by us; from {plain(remedy.source)}.)"
    if not remedy.command:
        return [words]
    return [words, fenced(remedy.command, "sh"), *aside(remedy.command)]
