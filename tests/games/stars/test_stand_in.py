from bot.games.stars import simulation, stand_in
from bot.games.stars.map_maker import generate
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map
from tests.games.stars.test_scoring import make_map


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
