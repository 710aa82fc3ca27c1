"""Finding pages by plain words, with BM25. The weights are in the index, so the browser only adds them up."""

import re
from collections import Counter

from cuda_casebook.match.schema import Words

SUGGESTIONS = 5


def terms(text: str, vocabulary: Words) -> list[str]:
    """The stems of a text's words, the ideas that they stand for, and its flags and names as wholes."""
    stems = [re.sub(vocabulary["suffix"], "", word) for word in _telling_words(text, vocabulary)]
    ideas = [idea for stem in stems for idea in vocabulary["ideas"].get(stem, [])]
    return stems + ideas + re.findall(vocabulary["name"], text.lower())


def closest(query: str, words: Words) -> list[str]:
    scores: Counter[str] = Counter()
    for term in set(terms(query, words)):
        scores.update(words["weights"].get(term, {}))
    ranked = sorted(scores, key=lambda case: (-scores[case], case))
    close = [case for case in ranked if 2 * scores[case] >= scores[ranked[0]]]
    subject = " ".join(_telling_words(query, words))
    starts = [case for case, pattern in words["starts"].items() if re.fullmatch(pattern, subject)]
    return list(dict.fromkeys(starts + close))[:SUGGESTIONS]


def _telling_words(text: str, vocabulary: Words) -> list[str]:
    words = re.findall(vocabulary["word"], re.sub(vocabulary["negation"], " not", text.lower()))
    return [word for word in words if word not in vocabulary["stop"]]
