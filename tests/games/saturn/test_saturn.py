import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

import pytest

from bot.__main__ import main
from bot.game import Moment, Player, Refusal
from bot.games.saturn import picking, posts, stand_in, visibility
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import play, seating
from bot.games.saturn.rules.balance import gauges, holds, rest
from bot.games.saturn.rules.board import Ball, plus, standard_board
from bot.games.saturn.rules.events import Options
from tests.server import CASES, NAMES

BOARD, NOW = standard_board(), datetime(2027, 1, 1, tzinfo=UTC)


class Sitting:
    def __init__(self, players=2, mode="classic", seed=1, board=BOARD):
        seats = [Player(account=number, name=name) for number, name in enumerate(NAMES[:players], 1)]
        options = Options(mode=mode, clock=600)
        self.events = seating.open_table(
            Moment(NOW, NOW, 1), id=1, channel=1, board=board, options=options, seats=tuple(seats), first=0, seed=seed
        )
        for player in seats[1:]:
            self.events += seating.join(self.table, Moment(NOW, NOW, player.account), player)

    @property
    def table(self):
        return SATURN.fold(self.events)

    def move(self, ball):
        moved = play.move(
            self.table, Moment(NOW, NOW), self.table.on_turn, BOARD.read_ball(ball) if isinstance(ball, str) else ball
        )
        self.events.append(SATURN.events.validate_json(moved.model_dump_json()))
        return moved


@pytest.mark.parametrize("case", json.loads((CASES / "saturn.json").read_text()), ids=lambda case: case["about"])
def test_the_checker_agrees_with_a_physics_engine(case, capsys):
    assert main(["balance", *case["balls"], f"--lean={','.join(map(str, case['lean']))}", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["valid"], found["loads"]) == (case["valid"], case["loads"])
    assert found["joint_deg"] + found["clearance_mm"] == pytest.approx(
        case["joint_deg"] + case["clearance_mm"], abs=0.001
    )


def test_no_reachable_load_is_within_rounding_error_of_the_threshold():
    # Signs don't matter to a clearance. Nothing on the faces of this box holds, so all that holds is inside it.
    box = (14, 32, 26)
    lowest = {loads: min(rest(BOARD, loads).clearance_mm) for loads in product(*(range(edge + 1) for edge in box))}
    assert rest(BOARD, (-3, 9, -7)).clearance_mm == rest(BOARD, (3, 9, 7)).clearance_mm
    assert all(gap < -1 for loads, gap in lowest.items() if any(map(int.__eq__, loads, box)))
    # One more ball adds at most 33, 45 and 45.
    beyond = product(range(box[0] + 34), range(box[1] + 46), range(box[2] + 46))
    assert all(min(rest(BOARD, loads).clearance_mm) < -1 for loads in beyond if loads not in lowest)
    assert min(map(abs, lowest.values())) > 0.002


def test_a_miss_returns_the_ball_and_an_impossible_move_costs_no_turn():
    sitting = Sitting()
    assert (sitting.move("large outer 1").grounded, sitting.table.on_turn, sitting.table.position.hand(0)) == (
        3,
        1,
        (5, 5, 5),
    )
    assert sitting.move("small inner 3").points == 1
    with pytest.raises(Refusal, match="is taken"):
        sitting.move("large inner 3")
    assert sitting.table.on_turn == 0


def test_three_strikes_sit_a_player_out_until_somebody_places():
    sitting = Sitting(3)
    sitting.move("small inner 3")
    for _ in range(6):
        sitting.move(None)
    sitting.move("large outer 1")
    sitting.move(None)
    assert [sitting.table.position.sits_out(seat) for seat in range(3)] == [False, True, True]
    sitting.move("small inner 6")
    assert sitting.table.on_turn == 1
    for _ in range(9):
        sitting.move(None)
    assert (sitting.table.next.ending, sitting.table.next.winners) == ("nobody can place", (0,))


def test_a_player_who_resigns_cannot_win():
    sitting = Sitting(3)
    sitting.move("small inner 3")
    sitting.events += play.resign(sitting.table, Moment(NOW, NOW, 1))
    assert sitting.table.on_turn == 1
    sitting.events += play.resign(sitting.table, Moment(NOW, NOW, 2))
    assert (sitting.table.next.ending, sitting.table.next.winners) == ("one player left", (2,))


@pytest.mark.parametrize(("second", "winners"), [("small outer 5", (1,)), ("large inner 6", (0, 1))])
def test_a_tie_goes_to_the_outer_ring_and_is_then_shared(second, winners):
    sitting = Sitting(board=BOARD.model_copy(update={"table": 200}))
    for ball in ("large inner 3", second, *[None] * 6):
        sitting.move(ball)
    assert sitting.table.next.winners == winners


def test_the_clock_passes_the_turn_but_not_while_the_bot_is_down():
    table, late = Sitting().table, NOW + timedelta(seconds=604)
    assert play.on_time(table, Moment(late, late))[0].outcome == "timed out"
    assert play.on_time(table, Moment(late, late, online_since=late))[0].deadline == late + timedelta(seconds=150)


def test_random_games_reach_both_endings_and_skip_only_the_stuck():
    endings = set()
    for seed in range(30):
        sitting, chance = Sitting(2 + seed % 3, seed=seed), Random(seed)

        def valid(table, seat):
            return [ball for ball in table.position.options(seat) if holds(BOARD, plus(table.loads, BOARD.load(ball)))]

        while not (table := sitting.table).is_over:
            moved = sitting.move(max(valid(table, table.on_turn), key=lambda ball: ball.weight + chance.random()))
            assert not any(valid(sitting.table, seat) for seat in moved.next.skipped)
        endings.add(table.next.ending)
        assert SATURN.verify(sitting.events) == []
    assert endings == {"last ball", "nobody can place"}


def test_a_classic_game_shows_nothing_of_the_lean_beyond_its_gauges():
    table = replace(Sitting().table, lean=(3, 0, 0))
    other = replace(table, lean=(4, 2, -3))
    assert gauges(BOARD, table.lean) == gauges(BOARD, other.lean) == (1, 0, 0)
    one, two = visibility.public(table), visibility.public(other)
    assert one == two and one.lean is None
    assert "Clearances" not in posts.table(one).text + picking.picker(one, 0, 1, Ball(1, 1, 1)).text


def test_a_stand_in_narrows_the_lean_down_and_never_loses_it():
    sitting, counts = Sitting(seed=4), []
    while not (table := sitting.table).is_over:
        view = visibility.public(table)
        leans = stand_in.possible_leans(view)
        assert table.lean in leans
        counts.append(len(leans))
        level = "strong" if table.on_turn == 0 else "easy"
        sitting.move(stand_in.choose(view, level, 1))
    assert counts[-1] < counts[0] / 10
    assert table.next.winners == (0,)
    assert stand_in.choose(view, "strong", 1) == stand_in.choose(view, "strong", 1)
