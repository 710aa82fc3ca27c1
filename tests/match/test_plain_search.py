"""The search of casebook.pyz finds what the compiled library finds."""

from ahocorasick_rs import BytesAhoCorasick
from hypothesis import given
from hypothesis import strategies as st

from cuda_casebook.match.plain_search import PlainSearch


@given(st.lists(st.text("ab", min_size=1, max_size=9), min_size=1, unique=True), st.text("abc", max_size=60))
def test_it_finds_the_same_places(words, text):
    words, text = [word.encode() for word in words], (text + words[0] + text).encode()
    expected = BytesAhoCorasick(words).find_matches_as_indexes(text, overlapping=True)
    assert sorted(PlainSearch(words).find(text)) == sorted(expected)
