"""The statuses of NVIDIA's libraries, as `casebook measure statuses` read them, and our words for them."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, TypedDict

from cuda_casebook.files import DATA, read_json, read_toml

if TYPE_CHECKING:
    from typing_extensions import NotRequired


class Status(TypedDict):
    number: int
    name: str
    old_number: "NotRequired[int]"  # In the older release, where it differs.


class Measured(TypedDict):
    releases: list[str]  # The newest first.
    statuses: list[Status]


@dataclass(frozen=True)
class Library:
    """A row of libraries.toml."""

    headers: dict[str, str]  # By the wheel that holds each, the newest first.
    success: str  # The name by which the list is found in a header.
    prefix: str
    no_status: tuple[str, ...] = ()


@cache
def libraries() -> dict[str, Library]:
    rows = read_toml(DATA / "libraries.toml")
    return {name: Library(**row) for name, row in rows.items()}


@cache
def measured() -> dict[str, Measured]:
    table: dict[str, Measured] = read_json(DATA / "statuses.json")
    return table
