"""The first stage: finding the most telling word of every signature in one pass."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from cuda_casebook.files import IN_ONE_FILE
from cuda_casebook.match.schema import Anchor
from cuda_casebook.match.window import Window

Places = dict[int, list[int]]  # Offsets in a window's squashed text, by the number of an anchor or a signature.
_Found = list[tuple[int, int, int]]
# Those of the last index, with their anchors: a build scans every recorded output with one index.
_SEARCHES: dict[bool, tuple[list[Anchor], Callable[[bytes], _Found]]] = {}


def with_anchors(windows: Iterator[Window], anchors: list[Anchor]) -> Iterator[tuple[Window, Places]]:
    window = next(windows)
    if window.is_last:
        yield window, _places(_search(window, anchors, long_log=False))
        return
    from concurrent.futures import ThreadPoolExecutor

    # The search is half the work and needs no interpreter lock, so it runs while the next window is made.
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(_search, window, anchors, long_log=True)
        for following in windows:
            next_search = pool.submit(_search, following, anchors, long_log=True)
            yield window, _places(search.result())
            window, search = following, next_search
        yield window, _places(search.result())


def _search(window: Window, anchors: list[Anchor], *, long_log: bool) -> _Found:
    built = _SEARCHES.get(long_log)
    if not built or built[0] is not anchors:
        built = _SEARCHES[long_log] = anchors, _search_for([word.encode() for word, _ in anchors], long_log=long_log)
    return built[1](window.squashed)


def _search_for(words: list[bytes], *, long_log: bool) -> Callable[[bytes], _Found]:
    if IN_ONE_FILE:
        from cuda_casebook.match.plain_search import PlainSearch

        return PlainSearch(words).find
    from ahocorasick_rs import BytesAhoCorasick, Implementation

    # The one searches faster, and the other is built faster.
    kind = Implementation.ContiguousNFA if long_log else Implementation.NoncontiguousNFA
    return partial(BytesAhoCorasick(words, implementation=kind).find_matches_as_indexes, overlapping=True)


def _places(found: _Found) -> Places:
    places: Places = defaultdict(list)
    for anchor, start, _ in found:
        places[anchor].append(start)
    return places
