"""What is to be run: each case with the setting that it gets on this machine."""

from dataclasses import dataclass, replace

from cuda_casebook.cases.notebook import Notebook
from cuda_casebook.cases.steps import Outcome
from cuda_casebook.errors import Unavailable
from cuda_casebook.evidence.records import complaint_about
from cuda_casebook.evidence.run import Run, name_of
from cuda_casebook.machine.python import Python
from cuda_casebook.machine.setting import Setting

_NO_TOOLCHAIN = "none"


@dataclass
class Job:
    """One case in one setting, and in the end what came of it."""

    notebook: Notebook
    setting: Setting | None = None
    run: Run | None = None
    obstacle: str = ""  # Why it could not start.
    crash: str = ""  # Why it gave no run although it started.
    keep_going: bool = False  # Past a wrong step, to learn all from one turn on a GPU.
    cached: bool = False
    seconds: float = 0

    @property
    def outcome(self) -> Outcome:
        if self.run:
            return self.run.outcome
        return Outcome.FAILED if self.crash else Outcome.INCOMPLETE

    @property
    def pythons(self) -> list[Python]:
        """The Python environments that its steps get, the case's own first."""
        provisions = self.setting.provisions.values() if self.setting else []
        found = [provision.python for provision in provisions if provision.python]
        return sorted(found, key=lambda python: python.environment != self.notebook.header.environment)

    @property
    def record_name(self) -> str:
        return name_of(self.setting.toolkit, self.pythons) if self.setting else ""

    @property
    def title(self) -> str:
        return f"{self.notebook.id} on {self.run.title}" if self.run else self.notebook.id

    @property
    def detail(self) -> str:
        """What did not happen as the notebook says."""
        if not self.run:
            return self.crash or self.obstacle
        reasons = dict.fromkeys(result.not_run for result in self.run.steps if result.not_run)
        return complaint_about(self.notebook, self.run) or "; ".join(reasons)


def plan(notebooks: list[Notebook], choice: str = "", *, offline: bool = False, everything: bool = False) -> list[Job]:
    """Find or install each case's environment and needs. A `choice` of toolchain that cannot be had is an error."""
    groups: dict[str, list[Job]] = {}
    jobs = [Job(notebook) for notebook in notebooks]
    for job in jobs:
        groups.setdefault(_toolchain_of(job.notebook, choice), []).append(job)
    for named, group in groups.items():
        try:
            shared = _setting(named, choice, offline)
        except Unavailable as error:
            if choice:
                raise
            for job in group:
                job.obstacle = str(error)
            continue
        shared.everything = everything
        _supply(group, shared)
    return jobs


def _toolchain_of(notebook: Notebook, choice: str) -> str:
    if notebook.header.is_python_case:
        return _NO_TOOLCHAIN
    return choice or notebook.header.toolchain


def _setting(named: str, choice: str, offline: bool) -> Setting:
    if named == _NO_TOOLCHAIN:
        return Setting.without_toolchain(offline=offline)
    return Setting.find(choice, named, offline=offline)


def _supply(jobs: list[Job], shared: Setting) -> None:
    needs: set[str] = set()
    for job in jobs:
        needs.update(*(step.needs for step in job.notebook.steps(shared.toolkit)))
    shared.probe(needs)
    for job in jobs:
        header = job.notebook.header
        asked = _asked(job.notebook, shared)
        if header.is_python_case:  # Its record is named after its packages.
            job.obstacle = _why_not_started(job.notebook, shared, asked)
            asked.add(header.environment)
        if not job.obstacle:
            # Only what this case came to ask for, so that other cases do not change its cache key.
            job.setting = replace(shared, provisions={need: shared.provide(need) for need in sorted(asked)})


def _asked(notebook: Notebook, setting: Setting) -> set[str]:
    """Each step's needs, up to the first that is missing."""
    asked = set()
    for step in notebook.steps(setting.toolkit):
        for need in step.needs:
            asked.add(need)
            if setting.provide(need).missing:
                break
    return asked


def _why_not_started(notebook: Notebook, setting: Setting, asked: set[str]) -> str:
    # Without a GPU, a case of GPU steps alone must not fetch its environment.
    if asked == {"gpu"}:
        return setting.provide("gpu").missing
    return setting.provide(notebook.header.environment).missing
