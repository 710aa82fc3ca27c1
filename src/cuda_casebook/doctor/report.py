"""What `examine` gives back. The fields are the keys of `casebook doctor --json`."""

from dataclasses import asdict, dataclass, field

from cuda_casebook.match.explanation import Remedy


@dataclass(frozen=True)
class Fact:
    """Something that was read from the machine, and where it was read."""

    name: str
    value: str
    source: str


@dataclass(frozen=True)
class Finding:
    """A fault of the machine: the id of the case about it, and what to do."""

    id: str
    message: str  # The problem and its first remedy.
    problem: str = ""
    answer: str = ""  # The anchor on the case's page.
    remedies: list[Remedy] = field(default_factory=list)  # Best first.


@dataclass
class Report:
    """The facts of a machine and its faults. A sound machine has no findings."""

    facts: list[Fact] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def find(self, *findings: Finding) -> None:
        """Add findings, each once."""
        for finding in findings:
            if finding not in self.findings:
                self.findings.append(finding)

    def to_json(self) -> dict[str, object]:
        """Plain dictionaries and lists, as `--json` prints them."""
        return asdict(self)

    def to_markdown(self) -> str:
        """For a bug report, as `--report` prints it: without the user's name, home folder or host name."""
        from cuda_casebook.doctor.bug_report import as_markdown

        return as_markdown(self)
