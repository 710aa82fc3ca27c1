"""What counts only when it is typed alone: a number, a plain message, or a part of a message."""

import re

from cuda_casebook.match.scan import Ends, Hit
from cuda_casebook.match.schema import Index, Meaning, Signature

SHORTEST_PART = 10
LEAST_SHARE = 0.25
SHARE_AMONG_RIVALS = 0.75  # If another case's message holds the part too.


def bare(ends: Ends, index: Index) -> list[Hit]:
    """Typed alone, a number or a message as plain as "invalid argument" can only mean CUDA's."""
    query = _query(ends, index)
    return [_whole(ends, index["bare"][query])] if query in index["bare"] else []


def part_of_a_message(ends: Ends, index: Index) -> list[Hit]:
    """The message that these few words are the largest share of."""
    part = _query(ends, index)
    if len(part) < SHORTEST_PART or b" " not in ends.start.text.strip():
        return []
    holders = [signature for signature in index["signatures"] if signature["answers"] and _share(part, signature)]
    cudas = [signature for signature in holders if _is_cudas(signature, index)]
    # Any program may say "not declared in this scope". So a part must be of CUDA's own wording, or name what is ours.
    if cudas or not re.search(index["ours"], part):
        holders = cudas
    share = max((_share(part, signature) for signature in holders), default=0)
    best = [signature for signature in holders if _share(part, signature) == share]
    cases = {case for signature in best for case, _ in signature["answers"]}
    has_rival = any(signature["answers"][0][0] not in cases for signature in holders)
    if share < (SHARE_AMONG_RIVALS if has_rival else LEAST_SHARE):
        return []
    return [_whole(ends, signature) for signature in best]


def _is_cudas(signature: Signature, index: Index) -> bool:
    return any(wording in index["bare"] for wording in signature["required"][0])


def _query(ends: Ends, index: Index) -> str:
    """One short line, squashed and without its "CUDA error:". Otherwise nothing."""
    query = re.fullmatch(index["query"].encode(), ends.start.squashed)
    return query[1].decode() if query and b"\n" not in ends.start.text.strip() else ""


def _share(part: str, signature: Signature) -> float:
    lengths = [len(wording) for wordings in signature["required"] for wording in wordings if part in wording]
    return len(part) / max(min(lengths), signature["weight"]) if lengths else 0


def _whole(ends: Ends, meaning: Meaning) -> Hit:
    window = ends.start
    start, end = window.span(0, len(window.squashed))
    return Hit(meaning, 0, len(window.squashed), window.line_at(start), window.evidence(start, end), ends)
