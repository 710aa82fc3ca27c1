"""What one run says of each symptom, and of the case as a whole. It never says more than ran."""

from enum import Enum

from cuda_casebook.cases.notebook import Notebook
from cuda_casebook.cases.steps import Step, StrEnum, Verdict, owed
from cuda_casebook.evidence.run import Run


class Sighting(StrEnum):
    SEEN = "Seen"
    AWAY = "Not seen"
    NOT_TRIED = "Not tried"


class Standing(Enum):
    VERIFIED = "Verified", "Every symptom that was tried appeared, and every fix worked."
    PARTLY = "Some symptoms", "Some symptoms appeared, and their fixes worked. Others stayed away."
    SYMPTOM_ONLY = "Symptom only", "A symptom appeared, but some other step could not run."
    ABSENT = "Not reproduced", "The steps that provoke the symptoms ran, and none appeared."
    INCONCLUSIVE = "Inconclusive", "Some symptoms stayed away, and the others could not be tried."
    COMPILED = "Compiled only", "The steps that could run held, but none of them provokes a symptom."
    NOT_RUN = "Not run", "There is no valid record, or no step could run."

    @property
    def label(self) -> str:
        return self.value[0]


def symptom_steps(notebook: Notebook) -> dict[str, list[Step]]:
    """The steps that provoke each symptom, the main symptom first."""
    found: dict[str, list[Step]] = {}
    for step in notebook.steps():
        if step.kind == "reproduce":
            found.setdefault(step.symptom, []).append(step)
    return found


def verdicts(notebook: Notebook, run: Run) -> dict[Step, Verdict]:
    pairs = zip(notebook.steps(run.toolkit), run.steps, strict=True)
    return {step: step.judge(result) for step, result in pairs}


def sightings(notebook: Notebook, run: Run) -> dict[str, Sighting]:
    judged = verdicts(notebook, run)
    return {symptom: _sighting(steps, judged) for symptom, steps in symptom_steps(notebook).items()}


def _sighting(steps: list[Step], judged: dict[Step, Verdict]) -> Sighting:
    found = {judged[step] for step in steps if step in judged}
    if Verdict.HELD in found:
        return Sighting.SEEN
    return Sighting.AWAY if found == {Verdict.NO_SYMPTOM} else Sighting.NOT_TRIED


def standing(notebook: Notebook, run: Run) -> Standing:
    if all(result.not_run for result in run.steps):
        return Standing.NOT_RUN
    provoked = {verdict for step, verdict in verdicts(notebook, run).items() if step.kind == "reproduce"}
    if Verdict.HELD in provoked:
        if owed(notebook.steps(run.toolkit), run.steps):
            return Standing.SYMPTOM_ONLY
        return Standing.PARTLY if Verdict.NO_SYMPTOM in provoked else Standing.VERIFIED
    if Verdict.NO_SYMPTOM in provoked:
        return Standing.INCONCLUSIVE if Verdict.NOT_RUN in provoked else Standing.ABSENT
    return Standing.COMPILED
