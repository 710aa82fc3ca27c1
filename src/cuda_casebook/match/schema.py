"""The shape of the index: all the rules of matching, as JSON that docs/assets/matcher.js reads too."""

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from typing_extensions import NotRequired

Anchor = tuple[str, list[int]]  # A word, and the signatures that need it.
Facts = dict[str, str]
When = dict[str, list[str]]  # For each fact, the tests of its value.


class Meaning(TypedDict):
    """What it means to find a piece of text."""

    answers: list[tuple[str, str]]  # Case and answer, the first to be read first. None: it only shows an error's place.
    rank: int
    reported: bool
    hint: str
    weight: int
    order: int
    code: "NotRequired[str]"  # It names this error code, and no answer. If empty, the code is the match's fact.


class Slot(TypedDict):
    """A part of a match that is looked at on the real lines."""

    name: str  # The fact that it gives, if any.
    kind: str
    edges: list[bool]  # Left and right: there the real line, and not the signature, says where the value ends.
    spellings: dict[str, str]  # Of a choice, by their squashed form.


class Signature(Meaning):
    regex: str
    required: list[list[str]]
    anchor: int  # Which of the required lists it is looked for by.
    slots: list[Slot]
    reach: int
    starts_word: bool
    numbers_of: "NotRequired[str]"  # What stands before the numbers that it reads, in the keys of `numbers`.


class Summary(TypedDict):
    title: str
    cause: str
    fix: str
    tell: str


class RemedyRule(TypedDict):
    id: str
    when: When
    text: str
    command: str
    proven: bool
    source: str


class AnswerRule(TypedDict):
    title: str
    cause: str
    when: When
    remedies: list[int]  # Places in its case's list.


class CodeRule(TypedDict):
    library: str
    number: int
    meaning: str


class Table(TypedDict):
    """Facts that follow from another. The first row whose test its value passes is used."""

    fact: str
    rows: list[tuple[str, Facts]]


class Advice(TypedDict):
    answers: dict[str, AnswerRule]
    remedies: list[RemedyRule]
    tables: list[Table]


class Clue(TypedDict):
    fact: str
    regex: str
    value: str  # If empty, the groups of the match, joined by `join`.
    join: str


class Squashing(TypedDict):
    kept: str
    dress: list[tuple[str, str, str]]  # What a log must hold for a rule to matter, the pattern, and its replacement.
    binary: str


class Words(TypedDict):
    stop: list[str]
    ideas: dict[str, list[str]]  # By stem.
    word: str
    name: str  # A flag, a variable or a file, which also counts as a whole.
    negation: str
    suffix: str
    starts: dict[str, str]  # By case: the queries for which it comes first.
    weights: dict[str, dict[str, int]]  # By term, and then by case.


class Driver(TypedDict):
    """The oldest that counts as a driver for some CUDA."""

    branch: int
    linux: str
    windows: str


class BuildTable(TypedDict):
    values: list[str]  # Most builds share most of their values, so each is here once.
    builds: dict[str, list[list[int]]]  # By package. The fields of `match.builds.Build`, as places in `values`.
    drivers: dict[str, Driver]  # By CUDA, the oldest first.
    first_cuda: dict[str, str]  # By target.
    last_branch: dict[str, int]  # Of the targets that new drivers do not serve.
    jetsons: list[int]
    old_gpus_below: int


class Index(TypedDict):
    squash: Squashing
    confirm: dict[str, str]
    cases: dict[str, Summary]
    advice: dict[str, Advice]
    clues: list[Clue]
    tables: list[Table]
    builds: BuildTable
    signatures: list[Signature]
    anchors: list[Anchor]
    warning: int  # The rank of a warning.
    wrapper: int  # The rank from which a match is no cause.
    numbers: dict[str, Meaning]
    query: str
    ours: str  # Finds, in squashed text, what shows some words to be about CUDA.
    bare: dict[str, Meaning]  # What counts only when it is the whole input.
    codes: dict[str, CodeRule]  # By name. Those for which a log may find no answer.
    next_steps: dict[str, list[RemedyRule]]  # By library.
    hints: dict[str, dict[str, str]]
    words: Words
