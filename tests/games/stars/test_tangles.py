"""Maps whose links cross: exact scores, bounded what-ifs and stand-ins, and the map check."""

from random import Random

import pytest

from bot.game import Refusal
from bot.games.stars import visibility, whatif
from bot.games.stars.rules import audit, closing, map_check, scoring
from bot.games.stars.rules.enclosure import Budget, SearchTooLong
from bot.games.stars.rules.events import Scored
from bot.games.stars.rules.scoring import loop_is_proof, measure, score
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.slow_sets import SLOW_STEPS, slow_set
from bot.games.stars.sheets.map_file import standard_map
from bot.games.stars.stand_in import rings
from bot.games.stars.stand_in.chart import Chart
from tests import brute_force
from tests.games.stars import desk
from tests.games.stars.skies import BEHIND_THE_FRAME, FRAMED, make_map, tangle
from tests.games.stars.test_scoring import CROSSED

RULES = Settings()
WIDE_SLIPS = {"starting_sparks": 26, "round_maximum": 26, "stars_per_round": 26}
TWO_EQUAL_LOOPS = make_map(
    {"A": (0, 0), "B": (10, 0), "C": (4, 10), "D": (6, 10), "E": (5, 2)}, ["AB", "AC", "BC", "AD", "BD"]
)


def steps_for(sky, stars, rules=RULES):
    budget = Budget()
    measure(sky, stars, rules, budget)
    return budget.spent


def desk_on(sky, monkeypatch):
    monkeypatch.setattr(desk, "standard_map", lambda: sky)
    return desk.Desk(players=2, **WIDE_SLIPS)


def bid_on(stars):
    return "bid " + " ".join(f"{star}1" for star in stars)


@pytest.mark.parametrize("seed", range(8))
def test_tangled_and_framed_maps_score_as_by_brute_force(seed):
    chance = Random(seed)
    for _ in range(8):
        sky = tangle(chance, 10, 22, span=chance.choice((4, 6, 300)), frames=chance.randint(0, 2))
        owned = set(chance.sample(sorted(sky.stars), len(sky.stars) - chance.randint(0, 2)))
        rules = Settings(own_stars_excluded=chance.random() < 0.3)
        own = measure(sky, owned, rules)
        assert own.enclosed == brute_force.enclosed(sky, owned, rules.own_stars_excluded)
        assert loop_is_proof(sky, rules, own)


def test_parts_of_the_framed_map_score_as_by_brute_force():
    chance = Random(0)
    for _ in range(15):
        owned = set(chance.sample(sorted(FRAMED.stars), 15))
        assert measure(FRAMED, owned, RULES).enclosed == brute_force.enclosed(FRAMED, owned)


def test_the_tangle_behind_the_frame_takes_few_steps():
    assert measure(FRAMED, BEHIND_THE_FRAME, RULES, Budget(100)).enclosed == 32
    assert "Loop" in whatif.with_stars(FRAMED, RULES, BEHIND_THE_FRAME).text.title()


def test_stars_are_measured_once_and_a_budget_still_counts_them(monkeypatch):
    owners = dict.fromkeys(BEHIND_THE_FRAME, (0, 1))
    both = 2 * steps_for(FRAMED, BEHIND_THE_FRAME)
    result = score(FRAMED, RULES, owners, [0, 0])
    monkeypatch.delattr(scoring, "measure")
    assert score(FRAMED, RULES, owners, [0, 0], steps=both) == result
    with pytest.raises(SearchTooLong):
        score(FRAMED, RULES, owners, [0, 0], steps=both - 1)


def test_a_kept_measure_serves_only_its_own_map_and_ruling():
    owners = dict.fromkeys(BEHIND_THE_FRAME, (0,))
    for sky in (FRAMED, CROSSED):
        for rules in (RULES, Settings(own_stars_excluded=True)):
            assert score(sky, rules, owners, [0]).measures == (measure(sky, BEHIND_THE_FRAME, rules),)


def test_a_what_if_that_runs_out_of_steps_says_what_to_do(monkeypatch):
    monkeypatch.setattr(whatif, "_MOST_STEPS", 20)
    with pytest.raises(Refusal, match="Try fewer stars"):
        whatif.with_stars(FRAMED, RULES, BEHIND_THE_FRAME)
    view = visibility.for_seat(desk_on(FRAMED, monkeypatch).match, 0)
    with pytest.raises(Refusal, match="Use the `stars` option"):
        whatif.with_bids(view, bid_on(BEHIND_THE_FRAME))
    assert "you would own" in whatif.with_bids(view, bid_on("ABC")).text


def test_a_stand_in_settles_for_the_shortest_loops(monkeypatch):
    every_ring = Chart(FRAMED, own_excluded=False).rings
    monkeypatch.setattr(rings, "_MOST_LOOPS", 10)
    assert 0 < len(Chart(FRAMED, own_excluded=False).rings) <= 10 < len(every_ring)


@pytest.mark.parametrize(
    ("loop", "inside", "stands"),
    [("ABC", "E", True), ("ABD", "E", True), ("ACBD", "E", False), ("ACD", "E", False), ("ABC", "D", False)],
)
def test_verify_takes_any_stored_loop_that_proves_the_total(monkeypatch, loop, inside, stands):
    table = desk_on(TWO_EQUAL_LOOPS, monkeypatch)
    table.say(0, bid_on("ABCD"))
    while not table.match.result:
        table.act(closing.close)
    place = [type(event) for event in table.events].index(Scored)
    stored = table.events[place].model_dump()
    stored["result"]["measures"][0].update(loop=tuple(loop), inside=tuple(inside))
    table.events[place] = Scored.model_validate(stored)
    assert (audit.verify(table.events) == []) == stands


def with_a_rich_loop_beside(sky):
    """Not a frame: a triangle off to one side, whose stars are worth more than any loop of the tangle."""
    spots = {**sky.points, "T": (-90, 0), "U": (-10, 0), "V": (-50, 90)}
    spots.update({letter: (-55 + place, 10 + place**2) for place, letter in enumerate("WXYZ")})
    beside = make_map(spots, [*sky.links, "TU", "UV", "TV"])
    sizes = {letter: 5 if letter in "WXYZ" else 1 for letter in spots}
    stars = {letter: star.model_copy(update={"size": sizes[letter]}) for letter, star in beside.stars.items()}
    return beside.model_copy(update={"stars": stars})


@pytest.mark.parametrize(
    "sky",
    [
        pytest.param(FRAMED, id="a square"),
        pytest.param(tangle(Random(1), 23, 85, frames=1), id="a triangle"),
        pytest.param(tangle(Random(1), 20, 75, frames=2), id="nested"),
        pytest.param(with_a_rich_loop_beside(tangle(Random(1), 19, 70)), id="a rich loop beside"),
    ],
)
def test_a_hidden_tangle_is_accepted_with_a_warning(sky):
    map_check.check(sky)
    assert steps_for(sky, sky.stars) < 10
    stars = slow_set(sky)
    assert max(steps_for(sky, stars), steps_for(sky, stars, Settings(own_stars_excluded=True))) > SLOW_STEPS
    assert any("slow to score" in warning and " ".join(stars) in warning for warning in map_check.warnings(sky))


def test_a_few_crossings_are_not_called_slow():
    assert slow_set(standard_map()) == slow_set(CROSSED) == []


def test_a_sky_that_is_too_tangled_is_refused(monkeypatch):
    monkeypatch.setattr(map_check, "MAX_STEPS", 20)
    with pytest.raises(Refusal, match="over 20 steps"):
        map_check.check(tangle(Random(3), 26, 90))
