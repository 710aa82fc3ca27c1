"""What a notebook calls. Each method runs at once, shows what happened, and raises if that was wrong."""

from __future__ import annotations

import atexit
import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.header import Header
from cuda_casebook.cases.listings import difference, listing
from cuda_casebook.cases.notebook import load_entry
from cuda_casebook.cases.sources import read_sources
from cuda_casebook.cases.steps import NO_SYMPTOM, Kind, Result, Step, Verdict, Words, make_step
from cuda_casebook.cases.symptoms import Symptoms
from cuda_casebook.catalog.pins import environments
from cuda_casebook.errors import CasebookError, CheckFailed, unknown
from cuda_casebook.execute import display
from cuda_casebook.execute.gpu_turn import gpu_turn, wait_at
from cuda_casebook.execute.scratch import Scratch, folder_for_pythons
from cuda_casebook.execute.scrub import scrub
from cuda_casebook.machine.process import execute
from cuda_casebook.machine.python import activation, throwaway
from cuda_casebook.machine.setting import Setting
from cuda_casebook.machine.temporary import temporary_folder
from cuda_casebook.machine.variables import extended

if TYPE_CHECKING:
    from typing_extensions import Unpack

HANDOVER = "CASEBOOK_HANDOVER"  # The file in which the harness tells a kernel where and with what to run.

_UNTIL_EXIT = ExitStack()
atexit.register(_UNTIL_EXIT.close)


class Options(TypedDict, total=False):
    expect: Words
    absent: Words
    needs: Words
    when: str
    fails: bool
    timeout: float
    exclusive: bool
    anonymous: bool
    view: str
    symptom: str
    proves: Words
    given: dict[str, str]


class Case:
    """The steps of one case. Its sources are in `cuda_src/<id>/`, in the current folder or above it."""

    def __init__(self, id: str, *, toolchain: str = "", environment: str = "") -> None:
        """`toolchain` is as for `--toolchain`. `environment` is for a notebook that has lost its header."""
        self.id = id
        self._keep_going = False
        self._gate = ""  # Where to wait before the first GPU step.
        if handover := os.environ.get(HANDOVER):
            given = json.loads(Path(handover).read_text())
            self._setting = Setting.from_json(given["setting"])
            self._scratch = Scratch(Path(handover).parent, Path(given["sources"]), Path(given["pythons"]))
            self._keep_going = given["keep_going"]
            self._gate = given["gate"]
            self._environment = given["environment"]
        else:
            sources, header = _find(id)
            self._environment = environment or (header.environment if header else "")
            self._setting = _setting(toolchain, header, self._environment)
            root, pythons = map(_UNTIL_EXIT.enter_context, (temporary_folder(), folder_for_pythons()))
            self._scratch = Scratch(root, sources, pythons)
            display.setting(self._setting, self._environment)
        self._symptoms = Symptoms()
        self._away: set[str] = set()  # The symptoms that stayed away at their last try.
        self._blocked: tuple[object, str] | None = None  # A cell in which a step could not run, and why.

    def show(self, name: str, start: str = "", end: str = "") -> None:
        """Show a source file, or its lines from the first that holds `start` to the next that starts with `end`."""
        with _bad_arguments():
            display.listing(listing(read_sources(self._scratch.sources), name, start, end))

    def diff(self, old: str, new: str) -> None:
        """Show what changes between two source files."""
        with _bad_arguments():
            display.listing(difference(read_sources(self._scratch.sources), old, new))

    def run(self, command: str, **options: Unpack[Options]) -> None:
        """A step that prepares or explains. It must succeed, unless it says `fails=True`."""
        self._step("run", command, options)

    def reproduce(self, command: str, **options: Unpack[Options]) -> None:
        """The step that shows the symptom. It must fail with `expect` in its output."""
        self._step("reproduce", command, options)

    def control(self, command: str, **options: Unpack[Options]) -> None:
        """The check of the proof below it, without the fix. It must fail with `expect` in its output."""
        self._step("control", command, options)

    def verify(self, command: str, **options: Unpack[Options]) -> None:
        """The proof of a fix. It must succeed with `expect` in its output."""
        self._step("verify", command, options)

    def refute(self, command: str, **options: Unpack[Options]) -> None:
        """Advice that does not work. It must still fail, with `expect` in its output."""
        self._step("refute", command, options)

    def _step(self, kind: Kind, command: str, options: Options) -> None:
        with _bad_arguments():
            step = make_step(kind, command, **options).by_default_in(self._environment)
        step = self._symptoms.assign(step, display.current_cell())
        if not step.applies(self._setting.toolkit):
            display.left_out(step, self._setting.toolkit)
            return
        if kind == "reproduce":
            self._away.discard(step.symptom)
        reason = self._obstacle(step)
        result = step.skipped(reason) if reason else self._execute(step)
        if step.judge(result) == Verdict.NO_SYMPTOM:
            self._away.add(step.symptom)
        if step.judge(result) == Verdict.WRONG:
            self._scratch.discard(step.command)
            if step.symptom in self._away:  # It explains something that did not happen here.
                result = step.skipped(NO_SYMPTOM)
        display.result(step, result)
        if step.judge(result) == Verdict.WRONG and not self._keep_going:
            raise CheckFailed(step.complaint(result))

    def _obstacle(self, step: Step) -> str:
        # A `run` step is tried all the same: it may build what another symptom, or another try, needs.
        if step.symptom in self._away and step.kind != "run":
            return NO_SYMPTOM
        if self._blocked and self._blocked[0] == display.current_cell():
            return self._blocked[1]
        reason = scrub(self._setting.lacks(step.needs), self._setting, self._scratch)
        # The rest of the cell may use what this step would have built. A GPU step builds nothing.
        if reason and "gpu" not in step.needs:
            self._blocked = display.current_cell(), reason
        return reason

    def _execute(self, step: Step) -> Result:
        self._scratch.sync()
        before = self._scratch.snapshot()
        env = self._variables(step)
        if self._gate and "gpu" in step.needs:
            wait_at(self._gate)
            self._gate = ""
        with gpu_turn(exclusive=step.exclusive) if "gpu" in step.needs else nullcontext():
            started = time.monotonic()
            done = execute(step.command, self._scratch.folder, env, step.timeout)
            seconds = round(time.monotonic() - started, 1)
        self._scratch.remember(step.command, before)
        output = scrub(done.output, self._setting, self._scratch)
        return Result(step.command, step.needs, done.status, output, stopped=done.stopped, seconds=seconds)

    def _variables(self, step: Step) -> dict[str, str]:
        env = self._setting.environment(step.needs)
        prefix = self._setting.provide(step.environment).prefix if step.environment else ""
        if prefix:
            env.pop("PYTHONPATH", None)  # It would bring packages that the lock does not have.
            env.pop("PYTHONPYCACHEPREFIX")  # It was compiled when it was made, and each copy has another path.
        python = throwaway(self._scratch.pythons / (step.environment or "own"), prefix)
        return extended(env, {**activation(python), "TMPDIR": str(self._scratch.temporary)})


def _find(case: str) -> tuple[Path, Header | None]:
    """A case's sources, the user's own copy first, and its header if its notebook is at hand."""
    book = Book.find()
    copied = Path.cwd() / "cuda_src" / case
    if case not in book.ids() and not copied.is_dir() and not book.sources_folder(case).is_dir():
        raise CasebookError(f"{unknown('case', case, book.ids())} Its sources belong in cuda_src/{case}/.")
    sources = copied if copied.is_dir() else book.sources_folder(case)
    return sources, load_entry(book, case).header if case in book.ids() else None


def _setting(choice: str, header: Header | None, environment: str) -> Setting:
    if environment and environment not in environments():
        raise CasebookError(unknown("environment", environment, environments()))
    named = header.toolchain if header else ""
    if environment and not choice and not named:
        return Setting.without_toolchain()
    return Setting.find(choice, named)


@contextmanager
def _bad_arguments() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise CasebookError(str(error)) from None
