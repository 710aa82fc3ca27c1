"""What `explain` gives back. The fields are the keys of `casebook explain --json`."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class _Json:
    def __getitem__(self, key: str) -> Any:
        """Code that was written for the JSON reads these objects too."""
        return vars(self)[key]

    def to_json(self) -> dict[str, object]:
        """Plain dictionaries and lists, as `--json` prints them."""
        return asdict(self)


@dataclass(frozen=True)
class Suggestion(_Json):
    """A case that is close to the input in words."""

    id: str
    title: str
    cause: str
    fix: str
    tell: str  # How to tell this cause from others.


@dataclass(frozen=True)
class Remedy(_Json):
    """What to do about a message, in the reader's own project."""

    text: str
    command: str  # To paste as it is, or nothing.
    proven: bool  # A step of the case has applied it, and the check then passed.
    source: str  # Where the advice comes from, or nothing.


@dataclass(frozen=True)
class Match(Suggestion):
    """A case whose message is in the log. Its title, cause and fix are those of that message."""

    line: int
    evidence: str  # The lines of the log that hold the message.
    hint: str  # Which toolkits accept what the message names, or nothing.
    reported: bool  # It was found only by wording that no step provokes.
    alternative: bool  # Another match explains its message, or the failure that its message sums up.
    answer: str = ""  # The answer's id, which is its anchor on the case's page.
    facts: dict[str, str] = field(default_factory=dict)
    remedies: list[Remedy] = field(default_factory=list)  # Best first.
    file: str = ""  # Which log holds the message, if there are several or they came in an archive.
    superseded: bool = False  # Its message only sums up a failure whose cause is among the matches.


@dataclass(frozen=True)
class FirstError(_Json):
    """The first line that looks like an error."""

    line: int
    evidence: str
    file: str = ""


@dataclass(frozen=True)
class ErrorCode(_Json):
    """An error code or a library's status in a log that no case explains."""

    name: str
    library: str  # `CUDA` for the runtime and the driver.
    number: int  # In today's release.
    meaning: str
    remedies: list[Remedy]  # The step that tells more.
    line: int
    evidence: str
    file: str


@dataclass(frozen=True)
class Explanation(_Json):
    """The causes found in a log, best first, or else the cases closest in words and the first error."""

    matches: list[Match]
    suggestions: list[Suggestion]
    first_error: FirstError | None
    codes: list[ErrorCode] = field(default_factory=list)
