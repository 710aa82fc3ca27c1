"""One pass over a log, in bounded memory and time, to the first place where each signature is confirmed."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from time import thread_time

from cuda_casebook.match.anchors import Places, with_anchors
from cuda_casebook.match.confirm import Reading, compiled, confirm, is_quoted_in_a_warning
from cuda_casebook.match.decode import Log
from cuda_casebook.match.schema import Facts, Index, Meaning, Signature
from cuda_casebook.match.window import Window, windows

CONTEXT = 6000  # Bytes before and after a message, and at both ends of its log, in which facts are looked for.
_LOOKAHEAD = 60  # A signature may rule out what follows it.
_FLOOD = 16  # From so many places on, it pays to look for a signature's other words in the whole window first.
# Processor time for near misses: a grant, and more for each byte read. Only a flood of them uses it up.
_GRANT, _SECONDS_A_BYTE = 0.5, 20e-9
_ALWAYS_TRIED = 50  # Signatures in each window.


@dataclass
class Ends:
    """A log's name, start and end. The end is known only after its hits are."""

    name: str
    start: Window
    end: Window


@dataclass(frozen=True)
class Hit:
    meaning: Meaning
    start: int  # In the squashed logs.
    end: int
    line: int
    evidence: str
    ends: Ends
    around: bytes = b""
    number: str = ""
    facts: Facts = field(default_factory=dict)

    def context(self) -> str:
        """The text that may show more facts, the nearest first."""
        around, first, last = Window(self.around), self.ends.start, self.ends.end
        parts = [
            around.unwrapped(0, len(self.around)),
            first.unwrapped(0, CONTEXT),
            last.unwrapped(len(last.text) - CONTEXT, len(last.text)),
        ]
        return b"\n".join(dict.fromkeys(parts)).decode("latin-1")


class Scanner:
    def __init__(self, index: Index) -> None:
        self._signatures, self._numbers = index["signatures"], index["numbers"]
        self._anchors, self._warning = index["anchors"], index["warning"]
        self._offset = 0
        self._allowance = _GRANT
        self._deadline = 0.0
        self.hits: dict[object, Hit] = {}

    def read(self, log: Log) -> Ends:
        ends = None
        for window, anchors in with_anchors(windows(log.chunks, self._offset), self._anchors):
            ends = ends or Ends(log.name, window, window)
            ends.end = window
            self._scan(window, self._candidates(anchors), ends)
        assert ends
        self._offset = ends.end.offset + len(ends.end.squashed)
        return ends

    def _scan(self, window: Window, candidates: Places, ends: Ends) -> None:
        self._deadline = thread_time() + self._allowance + len(window.text) * _SECONDS_A_BYTE
        # The rarest first, so that a flood of near misses starves only itself.
        for tried, (at, places) in enumerate(sorted(candidates.items(), key=lambda item: len(item[1]))):
            if tried >= _ALWAYS_TRIED and self._is_late():
                break
            signature = self._signatures[at]
            for match, reading in self._confirmed(signature, window, places):
                if signature["answers"] and is_quoted_in_a_warning(window, match):
                    # Under a key of its own, since the same message may yet follow as an error.
                    if (at, "quoted") not in self.hits:
                        warning: Signature = {**signature, "rank": self._warning}
                        self.hits[at, "quoted"] = _hit(warning, window, match, reading, ends)
                    continue
                if not _reads_codes(signature):
                    self.hits[at] = _hit(signature, window, match, reading, ends)
                    break
                number = signature.get("numbers_of", "") + reading.number
                if number in self._numbers and number not in self.hits:
                    self.hits[number] = _hit(self._numbers[number], window, match, reading, ends)
        self._allowance = max(self._deadline - thread_time(), 0)

    def _candidates(self, anchors: Places) -> Places:
        """For each signature that is still looked for, the places of its anchors."""
        places: Places = defaultdict(list)
        for anchor, starts in anchors.items():
            for at in self._anchors[anchor][1]:
                if at not in self.hits:
                    places[at] += starts
        return places

    def _confirmed(
        self, signature: Signature, window: Window, places: list[int]
    ) -> Iterator[tuple[re.Match[bytes], Reading]]:
        text, reach = window.squashed, signature["reach"]
        groups = [[word.encode() for word in words] for words in signature["required"]]
        before, after = groups[: signature["anchor"]], groups[signature["anchor"] + 1 :]
        if len(places) >= _FLOOD and not self._is_late() and not _holds_words(before + after, text, 0, len(text)):
            return
        tried = 0  # No match that starts before this is left.
        for place in self._in_time(places, window.own):
            start, end = max(tried, place - reach), place + reach
            if not _holds_words(before, text, start, place) or not _holds_words(after, text, place, end):
                continue
            regex = compiled(signature["regex"])
            while (match := regex.search(text, start, end + _LOOKAHEAD)) and match.start() <= place:
                start = tried = match.start() + 1
                if reading := confirm(window, signature, match):
                    yield match, reading
                if self._is_late():
                    start = max(start, place)

    def _in_time(self, places: list[int], own: range) -> Iterator[int]:
        """The places in order. Once the time is spent, only the last: a failure mostly ends its log."""
        places.sort()
        places = places[bisect_left(places, own.start) : bisect_left(places, own.stop)]
        for place in places[:-1]:
            if self._is_late():
                break
            yield place
        yield from places[-1:]

    def _is_late(self) -> bool:
        return thread_time() > self._deadline


def _reads_codes(signature: Signature) -> bool:
    return any(slot["kind"] == "code" for slot in signature["slots"])


def _holds_words(groups: list[list[bytes]], text: bytes, start: int, end: int) -> bool:
    return all(any(text.find(word, start, end) >= 0 for word in words) for words in groups)


def _hit(meaning: Meaning, window: Window, match: re.Match[bytes], reading: Reading, ends: Ends) -> Hit:
    start, end = window.span(*match.span())
    return Hit(
        meaning,
        start=window.offset + match.start(),
        end=window.offset + match.end(),
        line=window.line_at(start),
        evidence=window.evidence(start, end),
        ends=ends,
        around=window.text[max(0, start - CONTEXT) : start + CONTEXT],
        number=reading.number,
        facts=reading.facts,
    )
