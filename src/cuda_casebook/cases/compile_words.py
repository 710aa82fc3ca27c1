"""What each word says for each case: the weights of BM25, and the rules for a typed query."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from cuda_casebook.cases.notebook import Entry
from cuda_casebook.files import DATA, read_toml
from cuda_casebook.match.facts import fill
from cuda_casebook.match.schema import Words
from cuda_casebook.match.words import terms

WORD = r"[a-z][a-z0-9]*|[0-9]+"
NAME = r"(?<![a-z0-9_-])--?[a-z][a-z0-9-]*|[a-z][a-z0-9]*(?:[_.][a-z0-9]+)+"
NEGATION = "n['\u2019]t(?![a-z])|(?<=\\b(?:do|is|ca|wo))nt\\b|(?<=does)nt|(?<=can)not"
SUFFIX = r"(?<=[a-z]{3})(?:ations?|ingly|ing|ies|ied|edly|ed|es|ly|er|(?<!s)s|e|y)$"
_SLOT = re.compile(r"<[a-z_]+:(?:word|number|version)>|<[a-z_]+:|<[a-z-]+>")
# A word that only the details hold counts for little, and for nothing if the details of many cases hold it.
_DETAIL, _MOST_MENTIONS, _MOST_CASES = 0.3, 3, 20
_SCALE, _COMMON_SCALE = 100, 115


def compile_words(entries: Sequence[Entry]) -> Words:
    table = read_toml(DATA / "words.toml")
    words = _vocabulary(table, {entry.id for entry in entries})
    subjects = {entry.id: Counter(terms(_subject(entry), words)) for entry in entries}
    details = {entry.id: Counter(terms(_details(entry), words)) for entry in entries}
    detail_spread = Counter(term for count in details.values() for term in count)
    counts: dict[str, dict[str, float]] = {case: dict(count) for case, count in subjects.items()}
    for case, count in details.items():
        for term, times in count.items():
            if detail_spread[term] <= _MOST_CASES:
                counts[case][term] = subjects[case][term] + _DETAIL * min(times, _MOST_MENTIONS)
    lengths = {case: count.total() for case, count in subjects.items()}
    words["weights"] = _weights(counts, lengths, table["common"].split())
    return words


def our_words() -> str:
    return "|".join(read_toml(DATA / "words.toml")["ours"].split())


def _vocabulary(table: dict[str, Any], cases: set[str]) -> Words:
    ideas: dict[str, list[str]] = {}
    for idea, synonyms in table["ideas"].items():
        for stem in dict.fromkeys(re.sub(SUFFIX, "", word) for word in synonyms.split()):
            ideas.setdefault(stem, []).append(f"#{idea}")
    return Words(
        stop=table["stop"].split(),
        ideas=ideas,
        word=WORD,
        name=NAME,
        negation=NEGATION,
        suffix=SUFFIX,
        starts={case: pattern for case, pattern in table["starts"].items() if case in cases},
        weights={},
    )


def _weights(
    counts: dict[str, dict[str, float]], lengths: dict[str, int], common: list[str]
) -> dict[str, dict[str, int]]:
    spread: dict[str, float] = {}
    for count in counts.values():
        for term, times in count.items():
            spread[term] = spread.get(term, 0) + min(times, 1)
    mean = sum(lengths.values()) / max(len(lengths), 1)
    weights: dict[str, dict[str, int]] = {}
    for case, count in counts.items():
        damping = 2.0 * (0.6 + 0.4 * lengths[case] / mean)
        scale = _COMMON_SCALE if case in common else _SCALE
        for term, times in count.items():
            rarity = math.log(1 + (len(counts) - spread[term] + 0.5) / (spread[term] + 0.5))
            weights.setdefault(term, {})[case] = round(scale * rarity * times / (times + damping))
    return weights


def _subject(entry: Entry) -> str:
    header = entry.header
    titles = dict.fromkeys([header.title, *(fill(answer.title, {}) for answer in header.answers)])
    remedies = [fill(remedy.text, {}) for remedy in header.answers[0].remedies if not remedy.when]
    return " ".join([entry.id, header.title, *titles, header.cause, header.tell, *remedies, *header.symptoms * 2])


def _details(entry: Entry) -> str:
    texts = []
    for answer in entry.header.answers:
        texts.append(fill(answer.cause, {}))
        texts += [fill(f"{remedy.text} {remedy.command}", {}) for remedy in answer.remedies]
        texts += [_SLOT.sub(" ", f"{signature.match} {signature.reported}") for signature in answer.signatures]
    return " ".join(texts)
