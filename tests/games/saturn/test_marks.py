"""The marks and ranges are true, and say nothing that the gauges and misses have not."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.games.saturn import phrases, posts, visibility
from bot.games.saturn.rules import play
from bot.games.saturn.rules.balance import gauges, holds
from bot.games.saturn.rules.board import RINGS, plus
from tests.games.saturn.table import BOARD, after, at, begun

LEANS = list(product(range(-4, 5), repeat=3))


def leaning(lean, **options):
    table = begun(**options)
    return replace(table, lean=lean, next=table.next.model_copy(update={"gauges": gauges(BOARD, lean)}))


def tried(table, ball):
    return after(table, [play.move(table, at(), table.on_turn, ball)])


def marks_of(table):
    return visibility.public(table).marks(table.position.options(table.on_turn))


def careless_game(seed):
    """Each position of a game in which a third of the moves are picked blind."""
    chance = Random(seed)
    table = leaning(chance.choice(LEANS))
    while not table.is_over:
        yield table
        balls = table.position.options(table.on_turn)
        if chance.random() > 1 / 3:
            balls = [ball for ball in balls if holds(BOARD, plus(table.loads, BOARD.load(ball)))]
        table = tried(table, chance.choice(balls))


def test_a_level_empty_board_leaves_a_real_gamble():
    table = leaning((0, 0, 0))
    assert Counter(marks_of(table).values()) == {"holds": 32, "risky": 26, "falls": 38}
    assert visibility.public(table).ranges() == ((-2, 2), (-4, 4), (-4, 4))
    assert visibility.public(table).ranges(BOARD.read_ball("small outer 4")) == ((-2, 2), (10, 18), (1, 9))


def test_an_open_game_has_no_risky_move():
    assert Counter(marks_of(leaning((0, 0, 0), mode="open")).values()) == {"holds": 40, "falls": 56}


@pytest.mark.parametrize("seed", range(6))
def test_holds_never_falls_and_falls_never_holds_and_each_load_is_in_its_range(seed):
    for table in careless_game(seed):
        for ball, mark in marks_of(table).items():
            really_holds = holds(BOARD, plus(table.loads, BOARD.load(ball)))
            assert mark in ("risky", "holds" if really_holds else "falls")
        for load, (low, high) in zip(table.loads, visibility.public(table).ranges(), strict=True):
            assert low <= load <= high


@pytest.mark.parametrize("seed", range(6))
def test_a_miss_blames_only_gauges_that_really_went_far_that_way(seed):
    missed = [table for table in list(careless_game(seed))[1:] if table.position.moves[-1].grounded]
    assert missed
    for table in missed:
        loads = plus(table.loads, BOARD.load(table.position.moves[-1].ball))
        said = phrases.fall(visibility.public(table), table.position)
        blamed = re.findall(r"(\w+) gauge(?: too far|'s to the) (\w+)", said)
        is_by_two = said.startswith("Two tilts together")
        assert len(blamed) == 2 if is_by_two else blamed
        for ring, side in blamed:
            hinge = RINGS.index(ring)
            share = loads[hinge] / BOARD.rings[hinge].limit * (1 if side in ("north", "east") else -1)
            assert share > 0 if is_by_two else share >= 1


def twin_of(table, lean):
    """The same moves with another lean, if every gauge and miss would have been the same."""
    if gauges(BOARD, lean) != gauges(BOARD, table.lean):
        return None
    twin = leaning(lean)
    for move in table.position.moves:
        twin = tried(twin, move.ball)
        again = twin.position.moves[-1]
        if (again.grounded, again.next) != (move.grounded, move.next):
            return None
    return twin


@pytest.mark.parametrize("seed", range(3))
def test_leans_that_show_the_same_gauges_and_misses_get_the_same_marks(seed):
    table = list(careless_game(seed))[3]
    twins = [twin for lean in LEANS if (twin := twin_of(table, lean))]
    assert len(twins) > 1
    assert [twin.lean for twin in twins] == visibility.public(table).leans
    for twin in (twins[0], twins[-1]):
        assert marks_of(twin) == marks_of(table)
        assert visibility.public(twin).ranges() == visibility.public(table).ranges()
        assert posts.table(visibility.public(twin)) == posts.table(visibility.public(table))
