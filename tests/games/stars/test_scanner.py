"""The scanner takes the first pattern that fits, so a new or moved pattern can hide another."""

import pytest

from bot.games.stars.reading.patterns import PATTERNS, pieces
from bot.games.stars.reading.tidying import tidy


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.kind)
def test_an_example_is_taken_whole_by_its_own_pattern(pattern):
    taken = [(piece.kind, piece.written) for piece in pieces(tidy(pattern.example).text)]
    assert taken == [(pattern.kind, pattern.example)]


def test_no_two_patterns_share_a_kind():
    kinds = [pattern.kind for pattern in PATTERNS]
    assert len(set(kinds)) == len(kinds)
