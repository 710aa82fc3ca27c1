"""The search for anchors in Python alone, for casebook.pyz, which can hold no compiled library."""


class PlainSearch:
    """It looks only for the words whose every run of four letters is somewhere in the text."""

    def __init__(self, words: list[bytes]) -> None:
        self._words = [(word, _runs_of_four(word)) for word in words]

    def find(self, text: bytes) -> list[tuple[int, int, int]]:
        """The number of a word, its start and its end, in the order of the ends. Words may overlap."""
        present = _runs_of_four(text)
        found = []
        for number, (word, runs) in enumerate(self._words):
            at = text.find(word) if runs <= present else -1
            while at >= 0:
                found.append((number, at, at + len(word)))
                at = text.find(word, at + 1)
        return sorted(found, key=lambda each: (each[2], each[1]))


def _runs_of_four(text: bytes) -> set[int]:
    """Read as numbers, which takes no loop in Python."""
    runs: set[int] = set()
    for start in range(4):
        rest = text[start:]
        runs.update(memoryview(rest[: len(rest) // 4 * 4]).cast("I"))
    return runs
