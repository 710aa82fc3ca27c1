"""From the cases' headers to the one index that the command line and the browser both use."""

from collections.abc import Sequence

from cuda_casebook.cases.advice import compile_advice
from cuda_casebook.cases.builds import compile_builds
from cuda_casebook.cases.compile_codes import CodeRules
from cuda_casebook.cases.compile_words import compile_words, our_words
from cuda_casebook.cases.notebook import Entry
from cuda_casebook.cases.signatures import Answers, compile_signature, meaning, number_signature
from cuda_casebook.catalog import compatibility, facts
from cuda_casebook.catalog.error_codes import Code, codes
from cuda_casebook.match import confirm, decode, squash
from cuda_casebook.match.patterns import RANKS, parse_pattern, squashed
from cuda_casebook.match.schema import Anchor, Clue, Index, Meaning, Signature, Slot, Summary, Table

# Any program may say these; they count only near a CUDA call.
PLAIN_MESSAGES = {
    "invalid argument",
    "out of memory",
    "initialization error",
    "unknown error",
    "misaligned address",
    "operation not supported",
    "operation not permitted",
    "file not found",
}
CALLS = (
    *("cuinit", "cudagetdevicecount", "cudagetdeviceproperties", "cudasetdevice", "cudaruntimegetversion"),
    *("cudamalloc", "cudamemcpy", "cudafree", "cudadevicesynchronize", "cudastreamsynchronize", "cudagetlasterror"),
    *("cudalaunchkernel", "culaunchkernel", "cuctxcreate", "cuctxsynchronize", "cumemalloc", "cumoduleloaddata"),
    *("cudastreamcreate", "cudamemset", "cudamemcpyasync", "cudamemgetinfo", "cudamallochost", "cudahostalloc"),
)
# What stands before a bare error number, in CUDA's samples, PyTorch, Numba, ONNX Runtime and people's own macros.
NUMBER_INTROS = (
    *("cudaerror", "cudafailure", "cudaruntimeerror", "cudaapierror", "cudadrivererror", "cudastatus", "curesult"),
    *(call + ending for call in CALLS for ending in ("failed", "returned", "error", "()failed", "()returned")),
    *("cudaerrort", "cuinit(0)failed", "cuinit(0)returned", "cudasuccess(", "cudaerrordriver"),
)
_ERROR_VARIABLES = ("e", "err", "error", "status", "result")
QUERY = r"(?:cuda)?(?:runtime)?(?:error)?(?:code|number)?:?(.{1,60}?)\.?"
# Not causes: they find the line to show when nothing matches.
_ANY_ERROR = (
    "{error:|fatal:|exception:|undefined reference|error LNK|error MSB|error C1|error C2|CMake Error"
    "|Segmentation fault|command not found|No such file or directory}"
)


def compile_index(entries: Sequence[Entry]) -> Index:
    explained = [code for code in codes()["runtime"] if _answers_to(code["name"], entries)]
    unexplained = CodeRules({code["number"] for code in explained if _always_answered(code["name"], entries)})
    signatures = [*_signatures(entries, explained), *unexplained.signatures()]
    for order, signature in enumerate(signatures):
        signature["order"] = order
    numbers = unexplained.numbers() | _numbers(entries, explained)
    messages = {squashed(code["message"]): meaning(_answers_to(code["name"], entries), "vague") for code in explained}
    return Index(
        squash={"kept": squash.KEPT, "dress": squash.DRESS, "binary": decode.BINARY},
        confirm=confirm.RULES,
        cases={entry.id: _summary(entry) for entry in entries},
        advice={entry.id: compile_advice(entry) for entry in entries},
        clues=[_clue(*clue) for clue in facts.clues()],
        tables=[Table(fact=fact, rows=rows) for fact, rows in facts.tables().items()],
        builds=compile_builds(),
        signatures=signatures,
        anchors=_anchors(signatures),
        warning=RANKS.index("warning"),
        wrapper=RANKS.index("wrapper"),
        numbers=numbers,
        query=QUERY,
        ours=our_words(),
        bare=unexplained.bare() | messages | numbers,
        codes=unexplained.meanings(),
        next_steps=unexplained.next_steps(),
        hints=compatibility.hints(),
        words=compile_words(entries),
    )


def cases_of(error: str, entries: Sequence[Entry]) -> list[str]:
    """The cases behind a CUDA error, its general page first."""
    conditional, general, others = _answers_by_kind(error, entries)
    return list(dict.fromkeys(case for case, _ in general + conditional + others))


def _answers_to(error: str, entries: Sequence[Entry]) -> Answers:
    """An answer whose condition holds knows more of the log than the general one."""
    conditional, general, others = _answers_by_kind(error, entries)
    return conditional + general + others


def _always_answered(error: str, entries: Sequence[Entry]) -> bool:
    answers = (answer for entry in entries for answer in entry.header.answers)
    return any(error in (*answer.errors, *answer.may_cause) and not answer.when for answer in answers)


def _answers_by_kind(error: str, entries: Sequence[Entry]) -> tuple[Answers, Answers, Answers]:
    conditional: Answers = []
    general: Answers = []
    others: Answers = []
    for entry in entries:
        for answer in entry.header.answers:
            if error in answer.errors:
                (conditional if answer.when else general).append((entry.id, answer.id))
            elif error in answer.may_cause:
                others.append((entry.id, answer.id))
    return conditional, general, others


def _signatures(entries: Sequence[Entry], explained: list[Code]) -> list[Signature]:
    signatures = []
    for entry in entries:
        for answer in entry.header.answers:
            for written in answer.signatures:
                signature = compile_signature(parse_pattern(written.match), [(entry.id, answer.id)], written.rank)
                signature.update({"reported": bool(written.reported), "hint": written.hint})
                signatures.append(signature)
    for code in explained:
        answers = _answers_to(code["name"], entries)
        signatures += [_error_signature(spelling, answers) for spelling in _spellings(code)]
    return [*signatures, number_signature(NUMBER_INTROS), _any_error_signature()]


def _numbers(entries: Sequence[Entry], explained: list[Code]) -> dict[str, Meaning]:
    today = {code["number"]: _answers_to(code["name"], entries) for code in explained}
    answers = dict(today)
    for code in explained:
        # A number that meant another error before CUDA 10.1 offers both, today's first.
        if "old_number" in code:
            both = today.get(code["old_number"], []) + today[code["number"]]
            answers[code["old_number"]] = list(dict.fromkeys(both))
    return {str(number): meaning(behind, "vague") for number, behind in answers.items()}


def _anchors(signatures: list[Signature]) -> list[Anchor]:
    anchors: dict[str, list[int]] = {}
    for signature in signatures:
        for word in signature["required"][signature["anchor"]]:
            anchors.setdefault(word, []).append(signature["order"])
    return list(anchors.items())


def _spellings(code: Code) -> list[str]:
    twins = [twin for twin in codes()["driver"] if twin["number"] == code["number"]]
    messages = {code["message"], code.get("old_message", ""), *(twin["message"] for twin in twins)} - {""}
    phrases = sorted(f"<cuda-call> {message}" if message in PLAIN_MESSAGES else message for message in messages)
    return ["{" + "|".join([code["name"], *(twin["name"] for twin in twins)]) + "}", *phrases]


def _error_signature(spelling: str, answers: Answers) -> Signature:
    signature = compile_signature(parse_pattern(spelling), answers, "error")
    if spelling.startswith("{"):
        # cudaErrorInvalidDevice is also the start of other names.
        names = {squashed(code["name"]) for code in (*codes()["runtime"], *codes()["driver"])}
        rests = {name.removeprefix(own) for own in signature["required"][0] for name in names if name.startswith(own)}
        signature["regex"] += "".join(f"(?!{rest})" for rest in sorted(rests) if rest)
        # A quoted check such as `e == cudaSuccess || e == cudaErrorCudartUnloading` names no error that happened.
        name = signature["required"][0][0]
        signature["regex"] += "".join(f"(?<!cudasuccess{variable}{name})" for variable in _ERROR_VARIABLES)
    elif not spelling.startswith("<"):
        # ROCm has borrowed CUDA's messages.
        signature["regex"] += "(?<!hiperror{0})(?<!hiperror:{0})(?<!rocmerror:{0})".format(signature["regex"])
    if spelling.endswith("unknown error"):
        signature["regex"] += r"(?!\(303\))"  # TensorFlow's words for a driver library that did not load.
    return signature


def _any_error_signature() -> Signature:
    pattern = parse_pattern(_ANY_ERROR)
    pattern.regex = f"({pattern.regex})"
    pattern.slots.append(Slot(name="", kind="error", edges=[], spellings={}))
    pattern.starts_word = False
    return compile_signature(pattern, [], "wrapper")


def _clue(fact: str, regex: str, value: str) -> Clue:
    # A log writes sm_86 as 8.6, and CUDA 12.1 as cu121.
    return Clue(fact=fact, regex=regex, value=value, join="" if fact == "gpu_target" else ".")


def _summary(entry: Entry) -> Summary:
    header = entry.header
    return Summary(title=header.title, cause=header.cause, fix=header.fix, tell=header.tell)
