"""Which answers are about which tool, worked out from what the cases say anyway."""

import re
from dataclasses import dataclass, field
from functools import cache

from cuda_casebook.cases.answers import Answer
from cuda_casebook.cases.notebook import Notebook
from cuda_casebook.catalog.pins import environments
from cuda_casebook.files import DATA, read_toml
from cuda_casebook.match.facts import fill, needed
from cuda_casebook.match.schema import When

_OPENING = 8  # Words.


@dataclass(frozen=True)
class Tool:
    name: str
    group: str
    words: str
    when: list[str] = field(default_factory=list)
    need: str = ""

    @property
    def anchor(self) -> str:
        return re.sub(r"\W+", "-", self.name.lower())

    def is_named_in(self, text: str) -> bool:
        return bool(re.search(rf"(?<![a-z0-9])(?:lib)?(?:{self.words})", text, re.IGNORECASE))

    def is_required_by(self, when: When) -> bool:
        for condition in self.when:
            fact, _, value = condition.partition("=")
            if value in when.get(fact, []):
                return True
        return False


@dataclass(frozen=True)
class Link:
    title: str
    address: str  # From the folder of the cases.
    stage: str


@dataclass(frozen=True)
class Use:
    tool: Tool
    about: list[Link]
    general: list[Link]  # Not about the tool, but with a remedy or a sample for it.


@cache
def tools() -> list[Tool]:
    found = []
    for group, entries in read_toml(DATA / "uses.toml").items():
        found += [Tool(name, group, **entry) for name, entry in entries.items()]
    return found


def uses(notebooks: list[Notebook]) -> list[Use]:
    found = {tool.name: Use(tool, [], []) for tool in tools()}
    for notebook in notebooks:
        subjects = [(answer, _subjects(answer, notebook)) for answer in notebook.header.answers]
        for use in found.values():
            if about := [answer for answer, named in subjects if use.tool in named]:
                use.about.extend(_links(about, notebook))
            elif serving := _serving(use.tool, notebook):
                use.general.extend(_links([serving], notebook))
    return [use for use in found.values() if use.about or use.general]


def _subjects(answer: Answer, notebook: Notebook) -> list[Tool]:
    """The tools that an answer is about. One that it merely mentions does not count."""
    heading = f"{answer.id} {_title(answer)}"
    if answer is notebook.header.answers[0]:
        heading += f" {notebook.id} {notebook.header.title}"
    found = []
    for tool in tools():
        if tool.is_named_in(heading) or tool.is_required_by(answer.when) or _prints_most(tool, answer):
            found.append(tool)
    if any(tool.need for tool in found):
        return found
    return found + _implied(answer, notebook)


def _prints_most(tool: Tool, answer: Answer) -> bool:
    # A name among a signature's alternatives is only one of many.
    messages = [re.sub(r"[{<][^{}<>]*\|[^{}<>]*[}>]", " ", signature.match) for signature in answer.signatures]
    return 2 * sum(map(tool.is_named_in, messages)) > len(messages)


def _implied(answer: Answer, notebook: Notebook) -> list[Tool]:
    """A framework's messages seldom hold its name. Then the cause opens with it, or the case's Python has no other."""
    frameworks = [tool for tool in tools() if tool.need]
    # Further on, a cause names it only as an example.
    opening = " ".join(answer.cause.split()[:_OPENING])
    if named := [tool for tool in frameworks if tool.is_named_in(opening)]:
        return named
    if not notebook.header.environment:
        return []
    packages = environments()[notebook.header.environment].about.values()
    held = [tool for tool in frameworks if tool.name in packages]
    return held if len(held) == 1 else []


def _serving(tool: Tool, notebook: Notebook) -> Answer | None:
    """The first answer with a remedy for this tool alone, or else the general one, if a step runs the tool."""
    for answer in notebook.header.answers:
        if any(tool.is_required_by(remedy.when) for remedy in answer.remedies):
            return answer
    if any(tool.need in step.needs for step in notebook.steps()):
        return notebook.header.answers[0]
    return None


def _links(answers: list[Answer], notebook: Notebook) -> list[Link]:
    header = notebook.header
    if answers[0] is header.answers[0]:  # The page opens with it.
        return [Link(header.title, f"{notebook.id}.md", header.stage)]
    links: dict[str, Link] = {}
    for answer in answers:
        links.setdefault(_title(answer), Link(_title(answer), f"{notebook.id}.md#{answer.id}", header.stage))
    return list(links.values())


def _title(answer: Answer) -> str:
    return fill(answer.title, dict.fromkeys(needed(answer.title), "..."))
