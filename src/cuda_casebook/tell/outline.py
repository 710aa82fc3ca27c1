"""What of an explanation is shown, in whatever form."""

from typing import NamedTuple

from cuda_casebook.match.explanation import Explanation, FirstError, Match

SHOWN = 3  # Causes, and remedies of each.
REPORTED = "matched by wording that others have reported"
NEXT_STEP = "`casebook doctor` checks this machine and its packages, whatever the message."


class Outline(NamedTuple):
    verdict: str  # Only if there is no cause.
    first_error: FirstError | None
    causes: list[Match]
    others: list[Match]
    is_unknown: bool


def outline(answer: Explanation) -> Outline:
    causes = [match for match in answer.matches if not match.alternative][:SHOWN]
    others = [match for match in answer.matches if match not in causes and not match.superseded]
    verdict = "No case has this failure, but we know its code." if answer.codes else "No known CUDA failure matches."
    error = answer.first_error
    if error and any(code.evidence == error.evidence for code in answer.codes):
        error = None  # The code's card quotes it.
    return Outline("" if causes else verdict, error, causes, others, is_unknown=not causes and not answer.codes)
