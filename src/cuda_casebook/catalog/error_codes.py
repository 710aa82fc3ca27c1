"""CUDA's error codes as `casebook measure errors` read them from the toolkits."""

from functools import cache
from typing import TYPE_CHECKING, TypedDict

from cuda_casebook.files import DATA, read_json

if TYPE_CHECKING:
    from typing_extensions import NotRequired


class Code(TypedDict):
    number: int
    name: str
    message: str
    old_number: "NotRequired[int]"  # Before CUDA 10.1.
    old_message: "NotRequired[str]"


class Codes(TypedDict):
    sources: dict[str, str]
    runtime: list[Code]
    driver: list[Code]


@cache
def codes() -> Codes:
    table: Codes = read_json(DATA / "errors.json")
    return table


def error_names() -> set[str]:
    return {code["name"] for code in codes()["runtime"]}
