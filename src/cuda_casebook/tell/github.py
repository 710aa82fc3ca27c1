"""An answer in GitHub Actions: an annotation and the job's summary.

The runner obeys a line that starts with `::` after white space, or that holds `##[` anywhere.
"""

import os
import re

from cuda_casebook.match.explanation import Explanation
from cuda_casebook.tell.markdown import as_markdown
from cuda_casebook.tell.outline import outline


def is_running() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def disarmed(text: str) -> str:
    """Text in which the runner finds no command, although it quotes a log."""
    # .NET compares by culture, and so passes over some invisible letters.
    visible = "".join(letter for letter in text if letter.isprintable() or letter in "\n\t")
    return re.sub(r"(?m)^([^\S\n]*)::", r"\1> ::", visible).replace("##[", "## [")


def annotation(answer: Explanation) -> str:
    """The command that marks the job with the first cause and its fix. Nothing if there is no cause."""
    if causes := outline(answer).causes:
        title, message = causes[0].title, f"{causes[0].cause}\nFix: {causes[0].fix}"
    elif answer.codes:
        title, message = answer.codes[0].name, answer.codes[0].meaning
    else:
        return ""
    title = _escaped(title).replace(":", "%3A").replace(",", "%2C")
    return f"::error title={title}::{_escaped(message)}"


def add_to_summary(answer: Explanation) -> None:
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if path and (answer.matches or answer.codes):
        with open(path, "a", encoding="utf-8") as summary:
            summary.write(f"\n## CUDA Casebook\n\n{as_markdown(answer)}")


def _escaped(text: str) -> str:
    return disarmed(text).replace("%", "%25").replace("\n", "%0A")
