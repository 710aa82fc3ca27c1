"""From logs to their explanation: the answers, best first, or else the pages closest in words."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import IO, NamedTuple

from cuda_casebook.errors import CasebookError
from cuda_casebook.match.advise import as_fix, completed, remedies_for, remedies_of
from cuda_casebook.match.codes import codes_in
from cuda_casebook.match.decode import Log
from cuda_casebook.match.explanation import Explanation, FirstError, Match, Suggestion
from cuda_casebook.match.facts import derive, fill, holds, needed, read_clues
from cuda_casebook.match.scan import Hit, Scanner
from cuda_casebook.match.schema import Facts, Index, When
from cuda_casebook.match.typed import bare, part_of_a_message
from cuda_casebook.match.unpack import logs_in
from cuda_casebook.match.words import closest

QUERY = 1000  # Input up to this size may be a question in plain words.
MOST_HITS = 40  # Reading the facts around a message takes time, and nobody reads so many answers.
Amend = Callable[[Facts], Facts]  # Adds what is known from elsewhere to a log's facts.


class _Candidate(NamedTuple):
    """An answer whose message is in the log, and whose condition holds."""

    case: str
    answer: str
    hit: Hit
    stretch: int  # The same for hits on the same text.
    facts: Facts
    context: str
    alternative: bool


def explain(stream: IO[bytes], index: Index, amend: Amend = dict) -> Explanation:
    return explain_logs(logs_in(stream), index, amend)


def explain_logs(logs: Iterable[Log], index: Index, amend: Amend = dict, *, may_be_typed: bool = True) -> Explanation:
    """A short text may be a person's question, unless it is known to be what some command printed."""
    scanner = Scanner(index)
    every = (scanner.read(log) for log in logs)
    first = next((ends for ends in every if ends.start.text.strip() or ends.end is not ends.start), None)
    if not first:
        raise CasebookError("the input is empty. Pipe the error stream too: make 2>&1 | casebook explain")
    is_alone = sum(1 for _ in every) == 0
    is_short = may_be_typed and is_alone and first.end is first.start and len(first.start.text) < QUERY
    hits = [*scanner.hits.values(), *(bare(first, index) if is_short else [])]
    if is_short and not any(hit.meaning["answers"] or "code" in hit.meaning for hit in hits):
        hits += part_of_a_message(first, index)
    candidates = list(_candidates(hits, index, amend))
    error = _first_error(hits)
    # What make or pip add is no cause, and beside an error neither is a warning. Then that error is worth showing.
    if any(candidate.hit.meaning["rank"] < index["warning"] for candidate in candidates):
        error = None
    elif error:
        candidates = [candidate for candidate in candidates if _stands_beside(candidate.hit, error, index)]
        if any(candidate.hit.meaning["rank"] == index["warning"] for candidate in candidates):
            error = None
    first_error = FirstError(error.line, error.evidence, error.ends.name) if error else None
    is_explained = any(candidate.hit.meaning["rank"] < index["wrapper"] for candidate in candidates)
    codes = [] if is_explained else codes_in(hits, index, amend)
    if candidates:
        return Explanation(_matches(candidates, index), [], first_error, codes)
    if is_short:
        return Explanation([], _suggestions(first.start.text.decode(errors="replace"), index), first_error, codes)
    return Explanation([], _suggestions(error.evidence, index) if error else [], first_error, codes)


def explain_text(text: str, index: Index, amend: Amend = dict, *, may_be_typed: bool = True) -> list[Match]:
    """The matches for a tool's output, which may be empty."""
    try:
        return explain_logs([Log("", [text.encode()])], index, amend, may_be_typed=may_be_typed).matches
    except CasebookError:
        return []


def _first_error(hits: list[Hit]) -> Hit | None:
    return next((hit for hit in hits if not hit.meaning["answers"] and "code" not in hit.meaning), None)


def _stands_beside(hit: Hit, error: Hit, index: Index) -> bool:
    """All but a warning, unless the word "error" is the warning's own."""
    is_own = hit.ends is error.ends and hit.line <= error.line <= hit.line + hit.evidence.count("\n")
    return hit.meaning["rank"] != index["warning"] or is_own


def _suggestions(query: str, index: Index) -> list[Suggestion]:
    return [Suggestion(case, **index["cases"][case]) for case in closest(query, index["words"])]


def _candidates(hits: list[Hit], index: Index, amend: Amend) -> Iterator[_Candidate]:
    """Best first."""
    clues: dict[str, Facts] = {}  # In a short log, all hits have one context.
    for stretch, hit in islice(_best_first([hit for hit in hits if hit.meaning["answers"]]), MOST_HITS):
        context = hit.context()
        if context not in clues:
            clues[context] = read_clues(context, index["clues"])
        common = derive(amend(clues[context] | hit.facts), index["tables"])
        first_case = ""
        for case, answer in hit.meaning["answers"]:
            advice = index["advice"][case]
            facts = derive(common, advice["tables"])
            if holds(advice["answers"][answer]["when"], facts, context):
                first_case = first_case or case
                yield _Candidate(case, answer, hit, stretch, facts, context, alternative=case != first_case)


def _best_first(hits: list[Hit]) -> Iterator[tuple[int, Hit]]:
    """By rank; within a rank the earliest; and of those on one stretch of text, the one that says most."""
    stretches: list[list[Hit]] = []
    for hit in sorted(hits, key=lambda hit: (hit.meaning["rank"], hit.start)):
        if stretches and _overlaps(hit, stretches[-1]):
            stretches[-1].append(hit)
        else:
            stretches.append([hit])
    for number, stretch in enumerate(stretches):
        for hit in sorted(stretch, key=lambda hit: (-hit.meaning["weight"], hit.start, hit.meaning["order"])):
            yield number, hit


def _overlaps(hit: Hit, stretch: list[Hit]) -> bool:
    same_rank = hit.meaning["rank"] == stretch[0].meaning["rank"]
    return same_rank and hit.start < max(earlier.end for earlier in stretch)


def _matches(candidates: list[_Candidate], index: Index) -> list[Match]:
    """One match for each case."""
    by_case: dict[str, list[_Candidate]] = {}
    for candidate in candidates:
        by_case.setdefault(candidate.case, []).append(candidate)
    matches = []
    has_cause = candidates[0].hit.meaning["rank"] < index["warning"]
    stretches = set()
    for case, found in by_case.items():
        answers = index["advice"][case]["answers"]
        on_that_text = [each for each in found if each.stretch == found[0].stretch]
        narrower = [each for each in on_that_text if _asks_for_something(answers[each.answer]["when"])]
        # A second case for one message gets no card of its own, nor does a wrapper whose cause was found.
        is_wrapped = has_cause and found[0].hit.meaning["rank"] >= index["wrapper"]
        best = (narrower or found)[0]._replace(
            alternative=found[0].alternative or found[0].stretch in stretches or is_wrapped
        )
        stretches.add(found[0].stretch)
        reported = all(each.hit.meaning["reported"] for each in found)
        matches.append(_match(best, index, reported=reported, superseded=is_wrapped))
    return matches


def _asks_for_something(when: When) -> bool:
    """A condition that only rules things out makes an answer no narrower."""
    return any(not test.startswith("not ") for tests in when.values() for test in tests)


def _match(candidate: _Candidate, index: Index, *, reported: bool, superseded: bool) -> Match:
    case, hit = candidate.case, candidate.hit
    summary, advice = index["cases"][case], index["advice"][case]
    answer = advice["answers"][candidate.answer]
    facts = completed(index, case, remedies_of(advice, candidate.answer), candidate.facts)
    remedies = remedies_for(index, case, candidate.answer, facts, candidate.context)

    def said(template: str, otherwise: str) -> str:
        return fill(template, facts) if needed(template) <= facts.keys() else otherwise

    return Match(
        case,
        title=said(answer["title"], summary["title"]),
        cause=said(answer["cause"], summary["cause"]),
        fix=as_fix(remedies[0].text, remedies[0].command) if remedies else summary["fix"],
        tell=summary["tell"],
        line=hit.line,
        evidence=hit.evidence,
        hint=index["hints"].get(hit.meaning["hint"], {}).get(hit.number, ""),
        reported=reported,
        alternative=candidate.alternative,
        answer=candidate.answer,
        facts=dict(sorted(facts.items())),
        remedies=remedies,
        file=hit.ends.name,
        superseded=superseded,
    )
