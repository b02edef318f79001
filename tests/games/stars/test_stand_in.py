import os
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from bot.game import Player
from bot.games.stars import simulation, stand_in
from bot.games.stars.map_maker import generate
from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.ownership import owners
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal, opening, settle
from bot.games.stars.rules.scoring import measure
from bot.games.stars.rules.settings import _LIMITS, HOUSE_RULINGS, Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.sheets.map_file import standard_map
from bot.games.stars.stand_in.chart import Chart
from bot.games.stars.views import PublicView, SeatView
from tests.games.stars.skies import FRAMED, make_map, tangle


def test_a_stand_in_is_repeatable_buys_and_builds_a_constellation():
    def play():
        return simulation.play(
            generate(1), Settings(starting_sparks=45, buy_rounds=(1,)), [stand_in.choose_slip] * 3, 5
        )

    last, result = play()
    assert (last, result) == play()
    assert all(sum(stakes.values()) > 45 for stakes in last.stakes)
    assert min(own.largest for own in result.measures) > 4


def test_stand_ins_stay_legal_under_odd_rules_and_on_a_bare_map():
    odd = Settings(
        starting_sparks=7,
        round_maximum=3,
        round_minimum=3,
        stars_per_round=1,
        star_maximum=2,
        end_sparks=1,
        own_stars_excluded=True,
    )
    for sky in (standard_map(), make_map({"A": (0, 0), "B": (1, 0), "C": (0, 1)}, [])):
        last, _ = simulation.play(sky, odd, [stand_in.choose_slip] * 2, 1)
        assert last.is_final and all(last.stakes)


def play_a_few_rounds(sky, settings, players, seed):
    """Three seats are stand-ins, and the rest buy whenever they can. An illegal slip raises."""
    seats = tuple(Player(account=None, name=f"Seat {seat}") for seat in range(players))
    reveals = (opening(sky, settings, players),)
    while len(reveals) <= 3 and not reveals[-1].is_final:
        view = PublicView(
            sky=sky,
            settings=settings,
            players=seats,
            phase=Phase.BIDDING,
            round=len(reveals),
            reveals=reveals,
            result=None,
        )
        slips = []
        for seat, sparks in enumerate(view.last.sparks):
            allowance = Allowance(sky, settings, view.round, sparks, Slip())
            slip = Slip(buy=allowance.can_buy)
            if seat < 3:
                slip = stand_in.choose_slip(SeatView(public=view, seat=seat, allowance=allowance), seed)
            assert allowance.fault(slip) is None
            slips.append(slip)
        reveals += (settle(sky, settings, view.last, slips),)
    return reveals


def test_a_stand_in_bids_sensibly_after_a_purchase_that_dwarfs_the_start():
    settings = Settings().changed({"starting_sparks": 10, "buy_sparks": 999, "buy_rounds": "1"})
    last = play_a_few_rounds(standard_map(), settings, 3, seed=1)[-1]
    assert min(last.sparks) > 900
    assert all(slip.total >= settings.round_minimum for slip in last.slips)


@pytest.mark.parametrize("seed", range(40))
def test_stand_ins_stay_legal_at_the_extremes_of_settings_and_maps(seed):
    chance = Random(seed)
    changes = {name: chance.choice((*limits, getattr(Settings(), name))) for name, limits in _LIMITS.items()}
    changes["round_minimum"] = min(changes["round_minimum"], changes["round_maximum"])
    changes["buy_rounds"] = chance.choice(((), (1,), tuple(range(1, 100))))
    changes.update({ruling: chance.random() < 0.5 for ruling in HOUSE_RULINGS})
    sky = chance.choice(
        [
            standard_map(),
            FRAMED,
            make_map({"A": (0, 0), "B": (1, 0), "C": (0, 1)}, []),
            make_map({"X": (0, 0), "Y": (1e-12, 0), "Z": (2e-12, 0)}, ["XY", "YZ"]),
            make_map({"A": (-1e9, 0), "B": (1e9, 0), "C": (0, 1e9), "D": (0, 1)}, ["AB", "BC", "AC"]),
            tangle(chance, 8, 28, span=5),
        ]
    )
    reveals = play_a_few_rounds(sky, Settings().changed(changes), chance.choice((2, 3, 20)), seed)
    assert any(reveals[-1].stakes)


@pytest.mark.parametrize("own_excluded", [False, True])
@pytest.mark.parametrize("sky", [standard_map(), generate(1)], ids=["standard", "generated"])
def test_a_chart_measures_stars_as_the_rules_do(sky, own_excluded):
    chart = Chart(sky, own_excluded=own_excluded)
    chance = Random(1)
    distances = set()
    loops = 0
    for _ in range(80):
        stars = chance.sample(sorted(sky.stars), chance.randint(0, 24))
        exact = measure(sky, stars, Settings(own_stars_excluded=own_excluded))
        shape = chart.shape(chart.mask(stars))
        assert shape == (exact.largest, exact.path, shape.distance, exact.enclosed, exact.connections)
        distances.add((exact.distance, shape.distance))
        loops += exact.enclosed > 0
    assert loops > 3
    for (exact, charted), (longer, charted_longer) in pairwise(sorted(distances)):
        assert exact < longer and charted < charted_longer


def test_the_hash_seed_changes_no_move():
    script = """
from bot.games.stars import simulation, stand_in
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map
print(simulation.play(standard_map(), Settings(starting_sparks=50), [stand_in.choose_slip] * 4, 3)[0].stakes)
"""
    printed = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": hash_seed})
        for hash_seed in ("1", "2")
    }
    assert len(printed) == 1


SEEDS = range(7)
"""Between them, they give the first seat several aims and paces."""


def with_sole_owners(sky):
    stars = {letter: star.model_copy(update={"size": 1}) for letter, star in sky.stars.items()}
    return StarMap(name=sky.name, unit=sky.unit, stars=stars)


def view_of(sky, stakes, sparks, rounds_left, placed=""):
    """The first seat's view, with the end called. Nobody has staked anything new for some rounds."""
    nothing = (Slip(),) * len(stakes)
    last = Reveal(
        round=5,
        slips=nothing,
        discards=(0,) * len(stakes),
        sparks=sparks,
        stakes=stakes,
        owners=owners(sky, stakes),
        final_round=5 + rounds_left,
    )
    public = PublicView(
        sky=sky,
        settings=Settings(buy_rounds=()),
        players=tuple(Player(account=None, name=f"Seat {seat}") for seat in range(len(stakes))),
        phase=Phase.BIDDING,
        round=6,
        reveals=(last,) * 6,
        result=None,
    )
    allowance = Allowance(sky, public.settings, 6, sparks[0], Slip(bids=dict.fromkeys(placed, 3)))
    return SeatView(public=public, seat=0, allowance=allowance)


def play_out(view, seed):
    """The result, if the stand-in plays to the end and the others bid no more."""
    public = view.public
    while not public.last.is_final:
        allowance = Allowance(public.sky, public.settings, public.round, public.last.sparks[0], Slip())
        slips = [Slip()] * len(public.players)
        slips[0] = stand_in.choose_slip(SeatView(public=public, seat=0, allowance=allowance), seed)
        reveal = settle(public.sky, public.settings, public.last, slips)
        public = replace(public, round=public.round + 1, reveals=(*public.reveals, reveal))
    return public.if_ended(public.last)


def on(stars, stake, **exceptions):
    return {star: exceptions.get(star, stake) for star in stars}


# Three separate groups: a square around E, a long row, and a small clump with many links.
ROW = "FGHIJKLM"
SQUARE_ROW_AND_CLUMP = make_map(
    {"A": (0, 0), "B": (4, 0), "C": (4, 4), "D": (0, 4), "E": (2, 2)}
    | {star: (3 * place, 10) for place, star in enumerate(ROW)}
    | {"N": (0, 20), "O": (3, 20), "P": (6, 20), "Q": (1, 23), "R": (4, 23), "S": (7, 23)},
    ["AB", "BC", "CD", "AD", *pairwise(ROW), "NO", "OP", "NQ", "OQ", "OR", "PR", "PS", "QR", "RS"],
)
SOLE_OWNERS = with_sole_owners(SQUARE_ROW_AND_CLUMP)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stand_in_leaves_a_lost_race_for_a_condition_that_nobody_wants(seed):
    stakes = (on("NOP", 10), on(ROW, 20), {})
    slip = stand_in.choose_slip(view_of(SOLE_OWNERS, stakes, sparks=(12, 2, 2), rounds_left=1), seed)
    assert slip.bids == on("ABCD", 3)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stand_in_breaks_a_leaders_loop_at_its_weakest_star(seed):
    stakes = (on("NOP", 10), on(ROW, 20), on("ABCD", 20, C=6))
    result = play_out(view_of(SOLE_OWNERS, stakes, sparks=(20, 0, 0), rounds_left=2), seed)
    assert result.owners["C"] == (0,)
    assert result.tokens == (1,)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stand_in_cuts_a_leaders_path_where_that_leaves_its_own_the_longest(seed):
    spots = {star: (place, place % 2) for place, star in enumerate("ABCDE" + ROW)}
    sky = with_sole_owners(make_map(spots, [*pairwise("ABCDE"), *pairwise(ROW)]))
    stakes = (on("ABCDE", 20), on(ROW, 20, F=2, I=3, M=2))
    view = view_of(sky, stakes, sparks=(4, 0), rounds_left=1)
    assert stand_in.choose_slip(view, seed).bids == {"I": 4}
    assert play_out(view, seed).winner("path") == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stand_in_wastes_nothing_on_a_block_that_cannot_work(seed):
    stakes = (on(ROW, 3), on("NOP", 20), on("ABCD", 20))
    slip = stand_in.choose_slip(view_of(SOLE_OWNERS, stakes, sparks=(20, 20, 20), rounds_left=1), seed)
    assert slip.bids
    assert set(slip.bids) <= set(ROW)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stand_in_that_is_sure_to_win_keeps_all_it_can_for_garnets(seed):
    stakes = (on(ROW + "ABCD", 20), on("NOP", 20))
    result = play_out(view_of(SOLE_OWNERS, stakes, sparks=(42, 5), rounds_left=2), seed)
    assert result.tokens == (0,)
    assert result.sparks[0] == 20  # two rounds' minimum is gone either way, and the odd 2 buy no garnet


def spending_in_a_close_race(sparks, rounds_left):
    view = view_of(SOLE_OWNERS, (on(ROW, 1), on("ABCD", 1), {}), (sparks,) * 3, rounds_left)
    return {stand_in.choose_slip(view, seed).total for seed in SEEDS}


def test_stand_ins_spend_at_paces_of_their_own():
    assert len(spending_in_a_close_race(sparks=100, rounds_left=9)) >= 3


def test_a_stand_in_holds_back_a_full_round_for_the_last():
    assert spending_in_a_close_race(sparks=40, rounds_left=3) == {10}
    assert spending_in_a_close_race(sparks=20, rounds_left=1) == {20}


def test_matches_between_stand_ins_differ_in_length():
    def length(seed):
        last, _ = simulation.play(SOLE_OWNERS, Settings(), [stand_in.choose_slip] * 3, seed)
        return last.round

    first = length(0)
    assert any(length(seed) != first for seed in range(1, 10))


@pytest.mark.parametrize("placed", ["A", "ABCDE", "FGHIJ"])
def test_a_stand_in_fits_its_bids_around_those_of_the_player_it_replaced(placed):
    view = view_of(SOLE_OWNERS, (on(ROW, 3), on("NOP", 20)), sparks=(20, 20), rounds_left=1, placed=placed)
    assert view.allowance.fault(stand_in.choose_slip(view, 1)) is None
