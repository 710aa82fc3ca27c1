"""The second stage: a match in squashed text is looked at on the real lines, and its values are read there."""

import re
from functools import cache
from typing import NamedTuple

from cuda_casebook.match.schema import Facts, Signature, Slot
from cuda_casebook.match.squash import undress
from cuda_casebook.match.window import Window

_NEAR = 200
_WORD = r"[\w.+/=@,:-]"
# The browser's twin gets these from the index.
RULES = {
    "inside_word": r"(?:(?<=[A-Za-z])|(?<=[A-Za-z0-9]_))(?<!\\[nrt])[a-z]",
    "word": _WORD,
    # Only a value of this form is a fact, and so may reach a command.
    "value": rf"(?!.*\.\.){_WORD}{{1,200}}",
    "failed": r"fail|err|return|assert|exception",
    # After digits: they are part of a name, a clock or a version.
    "no_code": r"\w|[.:]\d|\.(?:py|h|c[up]|log)",
    # Squashed, before a message: torchvision quotes the loader's error in a warning, and carries on.
    "quoted": r"failedtoloadimagepythonextension:[\w.+-]*(?:\.so[\d.]*:)?$",
    "no_error": (
        r"warn|subprocess-exited|metadata-generation|error compiling objects|failed (?:building|to build)"
        r"|could not build wheels|calledprocesserror|error building extension|ld returned \d"
    ),
}


class Reading(NamedTuple):
    facts: Facts
    number: str  # The first, named or not.


class _Place(NamedTuple):
    before: str
    inside: str
    after: str


@cache  # There are more signatures than `re` keeps.
def compiled(regex: str) -> re.Pattern[bytes]:
    return re.compile(regex.encode())


def confirm(window: Window, signature: Signature, match: re.Match[bytes]) -> Reading | None:
    """What the real lines say, or nothing if they do not bear the match out."""
    inside_word = compiled(RULES["inside_word"])
    if signature["starts_word"] and inside_word.match(window.text, window.real(match.start())):
        return None
    facts, number = {}, ""
    for group, slot in enumerate(signature["slots"], 1):
        start, end = window.span(*match.span(group))
        spans = (start - _NEAR, start), (start, end), (end, end + _NEAR)
        place = _Place(*(window.unwrapped(*span).decode("latin-1") for span in spans))
        value = _read(slot, place, match[group].decode())
        if value is None:
            return None
        if slot["kind"] in ("number", "code"):
            number = number or value
        if slot["name"] and re.fullmatch(RULES["value"], value, re.ASCII):
            facts[slot["name"]] = value
    return Reading(facts, number)


def is_quoted_in_a_warning(window: Window, match: re.Match[bytes]) -> bool:
    return bool(compiled(RULES["quoted"]).search(window.squashed, max(0, match.start() - _NEAR), match.start()))


def first_reading(signature: Signature, text: str) -> Reading | None:
    """One signature tried on a short text."""
    window = Window(undress(text.encode()))
    if not all(any(word.encode() in window.squashed for word in words) for words in signature["required"]):
        return None
    regex, start = compiled(signature["regex"]), 0
    while match := regex.search(window.squashed, start):
        if reading := confirm(window, signature, match):
            return reading
        start = match.start() + 1
    return None


def _read(slot: Slot, place: _Place, squashed: str) -> str | None:
    match slot["kind"]:
        case "number" | "version":
            pieces = re.findall(r"\d+(?:\.\d+)*", place.inside)
            return str(pieces[-1] if slot["edges"][0] else pieces[0])
        case "word":
            return _word(place, *slot["edges"])
        case "choice":
            return _choice(slot["spellings"][squashed], place, *slot["edges"])
        case "code":
            return _code(place)
        case "end":
            holds = not re.match(r"\w", place.after, re.ASCII)
        case "cuda-call":
            holds = _is_about_the_call(place.inside + _run("[^A-Za-z]", place.after))
        case _:
            line = place.before.rpartition("\n")[2] + place.inside + place.after.partition("\n")[0]
            holds = not re.search(RULES["no_error"], line.lower())
    return "" if holds else None


def _word(place: _Place, open_left: bool, open_right: bool) -> str | None:
    if "\n" in place.inside and " " in place.inside:
        return None
    # Squashing has dropped underscores and slashes, so those at the edges are the word's.
    left = _run(RULES["word"] if open_left else "[_/]", place.before[::-1])[::-1]
    right = _run(RULES["word"] if open_right else "[_/]", place.after)
    return (left + place.inside.replace("\n", "") + right).strip(":,").rstrip(".")


def _choice(spelling: str, place: _Place, apart_left: bool, apart_right: bool) -> str | None:
    if apart_left and spelling[0].isalpha() and re.search(r"[A-Za-z0-9]_?\Z", place.before.removesuffix("__imp_")):
        return None
    if spelling.endswith("*"):
        rest = _run(r"[\w.+/-]", place.after).rstrip(".")
        return spelling.rstrip("*_/") + rest
    if apart_right and spelling[-1].isalnum() and re.match(r"\w", place.after, re.ASCII):
        return None
    return spelling


def _is_about_the_call(lead: str) -> bool:
    """`lead` goes from a CUDA call to a message that any program may print."""
    if lead.endswith("_"):  # It is part of a name, such as a test's.
        return False
    line, more, _ = lead.partition("\n")
    failed = re.search(RULES["failed"], lead.replace("\n", "").lower())
    return not more or bool(failed and failed.start() < len(line))


def _code(place: _Place) -> str | None:
    """An error number."""
    digits = _run(r"\d", place.inside)
    rest = place.inside[len(digits) :] + place.after
    if place.before.endswith("_") or re.match(RULES["no_code"], rest, re.ASCII):
        return None
    # At the start of a line it may count something else.
    if re.search(r"\n *\Z", place.before) and re.match(r" +[A-Za-z]", rest):
        return None
    return digits


def _run(letters: str, text: str) -> str:
    found = re.match(f"{letters}*", text, re.ASCII)
    return found[0] if found else ""
