"""A step, what came of it, and the one place where the two are compared."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from typing import Literal

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from cuda_casebook.catalog.pins import environments, machine_needs, need_names, takes_gpu
from cuda_casebook.errors import unknown

Kind = Literal["run", "reproduce", "control", "verify", "refute"]
Words = str | list[str] | tuple[str, ...]
NO_SYMPTOM = "the symptom did not appear, so this would prove nothing"
VIEWS = ("text", "table", "chart")


class StrEnum(str, Enum):
    """Python 3.10 has none."""

    __str__ = str.__str__


class Outcome(StrEnum):
    REPRODUCED = "reproduced"
    NOT_REPRODUCED = "not-reproduced"
    INCOMPLETE = "incomplete"
    FAILED = "failed"


class Verdict(StrEnum):
    HELD = "held"
    NO_SYMPTOM = "no-symptom"
    NOT_RUN = "not-run"
    WRONG = "wrong"


@dataclass(frozen=True)
class Result:
    """What one command did, or why it was not run."""

    command: str
    needs: tuple[str, ...] = ()
    status: int | None = None
    output: str = ""
    not_run: str = ""
    stopped: str = ""  # The limit that ended it.
    seconds: float = field(default=0, compare=False)


@dataclass(frozen=True)
class Step:
    kind: Kind
    command: str
    expect: tuple[str, ...]
    absent: tuple[str, ...]
    needs: tuple[str, ...]
    when: str
    fails: bool
    timeout: float
    exclusive: bool
    anonymous: bool
    view: str
    line: int
    symptom: str  # The symptom that it shows or belongs to. `load` fills in those that the notebook leaves unsaid.
    proves: tuple[str, ...] = ()  # The ids of the remedies that it applies.
    given: tuple[tuple[str, str], ...] = ()  # Facts for them that the symptom's output does not show.

    def applies(self, toolkit: str) -> bool:
        return not self.when or _is_among(toolkit, self.when)

    @property
    def environment(self) -> str:
        """The Python environment that it runs in, if it names one."""
        return next((name for name in self.needs if name in environments()), "")

    def by_default_in(self, environment: str) -> "Step":
        if not environment or self.environment:
            return self
        return replace(self, needs=_all_needs(self.command, (*self.needs, environment)))

    def skipped(self, reason: str) -> Result:
        return Result(self.command, self.needs, not_run=reason)

    def judge(self, result: Result) -> Verdict:
        if result.not_run:
            return Verdict.NOT_RUN
        if not self.unmet(result):
            return Verdict.HELD
        return Verdict.NO_SYMPTOM if self.kind == "reproduce" and result.status == 0 else Verdict.WRONG

    def unmet(self, result: Result) -> list[str]:
        """The expectations that a result does not meet, in words."""
        if result.stopped:
            return [f"it to finish, but {result.stopped}"]
        unmet = []
        if self.fails != (result.status != 0):
            unmet.append("a non-zero exit status" if self.fails else "exit status 0")
        for pattern in self.expect:
            if not re.search(pattern, result.output, re.MULTILINE):
                unmet.append(f"output matching /{pattern}/")
        for pattern in self.absent:
            if re.search(pattern, result.output, re.MULTILINE):
                unmet.append(f"no output matching /{pattern}/")
        return unmet

    def complaint(self, result: Result) -> str:
        lines = result.output.rstrip().splitlines()
        shown = lines if len(lines) <= 40 else [*lines[:25], "[...]", *lines[-15:]]
        stayed_away = self.judge(result) == Verdict.NO_SYMPTOM
        return "\n".join(
            [
                "this symptom did not appear" if stayed_away else f"the {self.kind} step did not do what it should",
                f"  command:  {self.command}",
                f"  expected: {'; '.join(self.unmet(result))}",
                f"  came:     exit status {result.status}" + ("" if lines else ", no output"),
                *(f"    {line}" for line in shown),
            ]
        )


def make_step(
    kind: Kind,
    command: str,
    *,
    expect: Words = (),
    absent: Words = (),
    needs: Words = (),
    when: str = "",
    fails: bool | None = None,
    timeout: float = 300,
    exclusive: bool = False,
    anonymous: bool = False,
    view: str = "text",
    symptom: str = "",
    proves: Words = (),
    given: dict[str, str] | None = None,
    line: int = 0,
) -> Step:
    """Check a step's arguments; a ValueError says what is wrong with them."""
    if not isinstance(command, str) or not command.strip():
        raise ValueError("a step starts with its shell command, as a string")
    if not isinstance(timeout, int | float) or timeout <= 0:
        raise ValueError("timeout is a number of seconds above 0")
    if view not in VIEWS:
        raise ValueError(unknown("view", view, VIEWS))
    if not isinstance(symptom, str):
        raise ValueError("symptom is a short name, as a string")
    if kind != "run" and not expect:
        raise ValueError(f"case.{kind} needs expect=: an exit status alone proves nothing")
    if proves and (kind not in ("verify", "run") or not expect):
        raise ValueError("only case.verify, or a case.run with expect=, proves a remedy")
    if given is not None and not (isinstance(given, dict) and proves and _words(tuple(given.values()))):
        raise ValueError('given= goes with proves=, and names facts, as in given={"installer": "conda"}')
    if kind == "verify" and fails:
        raise ValueError("a verified fix cannot fail; use case.run(..., fails=True)")
    for pattern in (*_words(expect), *_words(absent)):
        try:
            if re.search(pattern, ""):
                raise ValueError(f"the pattern {pattern!r} matches anything")
        except re.error as error:
            raise ValueError(f"bad regular expression {pattern!r}: {error}") from None
    if when:
        _toolkits(when)
    if fails is None:
        fails = kind in ("reproduce", "control", "refute")
    checks = _words(expect), _words(absent), _all_needs(command, _words(needs))
    proof = _words(proves), tuple((given or {}).items())
    return Step(kind, command.strip(), *checks, when, fails, timeout, exclusive, anonymous, view, line, symptom, *proof)


def _words(value: Words) -> tuple[str, ...]:
    words = tuple(value) if isinstance(value, list | tuple) else (value,)
    if not all(isinstance(word, str) for word in words):
        raise ValueError(f"expected a string or a list of strings, not {value!r}")
    return words


def _all_needs(command: str, declared: tuple[str, ...]) -> tuple[str, ...]:
    """The declared needs with those that follow from them or from the command, `gpu` first."""
    for name in declared:
        if name not in need_names():
            raise ValueError(unknown("need", name, need_names()))
    needs = set(declared)
    if len(needs & environments().keys()) > 1:
        raise ValueError("a step runs in one Python environment, but this one needs two")
    for name, need in machine_needs().items():
        if need.program and re.search(rf"(?:^|[\s;&|(]){need.program}(?:\s|$)", command):
            needs.add(name)
    if any(map(takes_gpu, needs)):
        needs.add("gpu")
    return tuple(sorted(needs, key=lambda name: (name != "gpu", name)))


@cache
def _is_among(toolkit: str, when: str) -> bool:
    return toolkit in _toolkits(when)


def _toolkits(when: str) -> SpecifierSet:
    try:
        if isinstance(when, str) and when.startswith("cuda") and when != "cuda":
            return SpecifierSet(when.removeprefix("cuda"))
    except InvalidSpecifier:
        pass
    raise ValueError(f'when={when!r} is no range of toolkits. Write it like "cuda<13" or "cuda>=12.4,<13".')


def outcome_of(steps: list[Step], results: list[Result]) -> Outcome:
    verdicts = [step.judge(result) for step, result in zip(steps, results, strict=True)]
    if Verdict.WRONG in verdicts:
        return Outcome.FAILED
    if owed(steps, results):
        return Outcome.INCOMPLETE
    for step, verdict in zip(steps, verdicts, strict=True):
        if step.kind == "reproduce" and verdict == Verdict.HELD:
            return Outcome.REPRODUCED
    return Outcome.NOT_REPRODUCED


def owed(steps: list[Step], results: list[Result]) -> list[Result]:
    """The steps that did not run, apart from those whose symptom stayed away."""
    away: dict[str, bool] = {}
    found = []
    for step, result in zip(steps, results, strict=True):
        if step.kind == "reproduce":
            away[step.symptom] = step.judge(result) == Verdict.NO_SYMPTOM
        if result.not_run and not away.get(step.symptom):
            found.append(result)
    return found
