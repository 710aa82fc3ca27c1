"""Answers as the terminal shows them."""

from cuda_casebook.match.explanation import ErrorCode, Explanation, FirstError, Match, Remedy
from cuda_casebook.tell.outline import NEXT_STEP, REPORTED, SHOWN, outline


def field(label: str, text: str, *, fill: bool = True) -> str:
    import textwrap

    lines = textwrap.wrap(text, 88, break_long_words=False, break_on_hyphens=False) if fill else text.split("\n")
    return f"  {label:<9} " + ("\n" + " " * 12).join(lines)


def remedy_lines(label: str, remedy: Remedy) -> list[str]:
    """A command stands on lines of its own, with no prompt and no wrapping, so that it can be copied."""
    lines = [field(label, remedy.text)]
    if remedy.command:
        lines += ["", *(f"{'':16}{line}" for line in remedy.command.split("\n")), ""]
    if remedy.proven:
        lines.append(field("", "(proved on our sample)"))
    elif remedy.source:
        lines.append(field("", f"(not run by us; from {remedy.source})", fill=False))
    return lines


def as_text(answer: Explanation, *, every_remedy: bool = False) -> str:
    shown = outline(answer)
    lines = [shown.verdict] if shown.verdict else []
    if shown.first_error:
        lines += ["The first error:", *_quote(shown.first_error, shown.first_error.evidence), ""]
    for code in answer.codes:
        lines += _code_card(code)
    for match in shown.causes:
        lines += _card(match, len(match.remedies) if every_remedy else SHOWN)
    if shown.others:
        lines.append("Other causes that fit, and how to tell:")
        lines += [f"  {match.id}\n{field('', match.tell)}" for match in shown.others]
    if answer.suggestions:
        lines.append("Closest by words (read one with `casebook show ID`):")
        lines += [f"  {page.id}: {page.title}" for page in answer.suggestions]
    if shown.is_unknown:
        lines += ["", field("Next", NEXT_STEP)] if answer.suggestions else [field("Next", NEXT_STEP)]
    return "\n".join(lines)


def _quote(found: Match | FirstError | ErrorCode, evidence: str) -> list[str]:
    line = field(f"Line {found.line}", evidence, fill=False)
    if not found.file:
        return [line]
    # The name of a zip's member is someone else's text, and may hold a terminal's escapes.
    name = found.file if found.file.isprintable() else ascii(found.file)[1:-1]
    return [field("File", name), line]


def _code_card(code: ErrorCode) -> list[str]:
    lines = [f"{code.name} ({code.library} code {code.number})", *_quote(code, code.evidence)]
    lines.append(field("Meaning", code.meaning))
    for remedy in code.remedies:
        lines += remedy_lines("Next", remedy)
    return [*lines, ""]


def _card(match: Match, shown: int) -> list[str]:
    evidence = match.evidence
    if match.reported:
        evidence += f"\n({REPORTED})"
    lines = [match.title, *_quote(match, evidence), field("Cause", match.cause)]
    if match.hint:
        lines.append(field("Hint", match.hint))
    for place, remedy in enumerate(match.remedies[:shown]):
        lines += remedy_lines("Else" if place else "Fix", remedy)
    if not match.remedies:
        lines.append(field("Fix", match.fix))
    more = f"casebook show {match.id}"
    if hidden := match.remedies[shown:]:
        more += f"; `explain --all` shows {len(hidden)} more of the remedies"
    return [*lines, field("More", more), ""]
