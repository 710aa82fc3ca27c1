"""`doctor`."""

import json
import os
from argparse import Namespace

from cuda_casebook.api import examine
from cuda_casebook.doctor.report import Fact, Finding, Report
from cuda_casebook.errors import CasebookError
from cuda_casebook.tell.outline import SHOWN
from cuda_casebook.tell.terminal import field, remedy_lines


def doctor_command(options: Namespace) -> int:
    if options.json and options.report:
        raise CasebookError("--json and --report are two forms of the same report. Choose one.")
    report = examine(options.python, build_only=options.build_only)
    if options.json:
        print(json.dumps(report.to_json()))
    elif options.report:
        print(report.to_markdown(), end="")
    else:
        print("\n".join(_describe(report)))
    return int(bool(report.findings))


def _describe(report: Report) -> list[str]:
    libraries = [fact for fact in report.facts if fact.name.startswith("lib")]
    others = [fact for fact in report.facts if fact not in libraries]
    width = max(len(fact.name) for fact in others) + 2
    lines = [f"{fact.name:<{width}}{fact.value}  [{fact.source}]" for fact in others]
    lines += _by_folder(libraries)
    for finding in report.findings:
        lines += ["", *_card(finding)]
    count = len(report.findings)
    return [*lines, "", f"{count} problem(s) found." if count else "No problem found."]


def _by_folder(libraries: list[Fact]) -> list[str]:
    folders: dict[str, dict[str, list[str]]] = {}
    for fact in libraries:
        folders.setdefault(os.path.dirname(fact.value), {}).setdefault(fact.source, []).append(fact.name)
    lines = ["", "CUDA libraries that were loaded:"] if folders else []
    for folder, by_reason in folders.items():
        lines += [f"  {folder}", *(f"    {' '.join(names)}  [{reason}]" for reason, names in by_reason.items())]
    return lines


def _card(finding: Finding) -> list[str]:
    lines = [finding.id, field("Problem", finding.problem)]
    for place, remedy in enumerate(finding.remedies[:SHOWN]):
        lines += remedy_lines("Else" if place else "Fix", remedy)
    return [*lines, field("More", f"casebook show {finding.id}")]
