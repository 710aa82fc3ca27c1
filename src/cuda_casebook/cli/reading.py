"""`show` and `list`: they work offline, anywhere, with no toolkit."""

import json
from argparse import Namespace
from typing import TYPE_CHECKING

from cuda_casebook import lookup
from cuda_casebook.match.explanation import Remedy
from cuda_casebook.tell.terminal import field, remedy_lines

if TYPE_CHECKING:
    from cuda_casebook.cases.description import AnswerData, Description


def show_command(options: Namespace) -> int:
    case = lookup.describe(options.id, with_page=options.full or options.json)
    if options.json:
        print(json.dumps(case))
    elif options.full:
        print(case["page"])
    else:
        print("\n".join(_in_short(case)))
    return 0


def _in_short(case: "Description") -> list[str]:
    lines = []
    for answer in case["answers"]:
        lines += _card(answer)
    lines.append("With your own values, and more remedies: casebook explain --here LOG\n")
    if case["sample"]:
        lines += ["The first fix, on our sample:", *case["sample"], ""]
    lines.append(f"The whole page: casebook show {case['id']} --full")
    return [*lines, f"In JupyterLab:  casebook open {case['id']}", f"Try it here:    casebook run {case['id']}"]


def _card(answer: "AnswerData") -> list[str]:
    lines = [answer["title"], field("Cause", answer["cause"])]
    for place, each in enumerate(each for each in answer["remedies"] if not each["needs_facts"]):
        text = f"({each['condition']}) {each['text']}" if each["condition"] else each["text"]
        lines += remedy_lines("Else" if place else "Fix", Remedy(text, each["command"], each["proven"], each["source"]))
    return [*lines, ""]


def list_command(options: Namespace) -> int:
    rows = lookup.rows()
    if options.json:
        print(json.dumps(sorted(rows, key=lambda row: row["id"])))
        return 0
    for row in rows:
        print(f"{row['stage']:<13}{row['id']:<38}{row['title']}")
    return 0
