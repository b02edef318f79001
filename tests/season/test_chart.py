"""What the season's chart says of each player in each episode."""

import io

import pytest
from PIL import Image

from bot.canvas import WIDTH
from bot.season.chart import Chart
from bot.season.game import SEASON
from tests.season.desk import (
    ALPHA,
    BRAVO,
    CAST,
    CHARLIE,
    DELTA,
    ECHO,
    FOXTROT,
    VEGA,
    Desk,
    after_result,
    over,
    person,
    picked,
    picking,
)

LETTERS = {"won": "W", "safe": "S", "Death Match": "D", "out": "X", "": "."}


def scene(desk):
    return Chart.model_validate(desk.chart().scene)


def cells(desk):
    return {row.name: "".join(LETTERS[cell] for cell in row.cells) for row in scene(desk).rows}


def column(desk):
    """The latest episode's, from Alpha to Echo."""
    return "".join(cells(desk)[player.name][-1] for player in CAST)


def whole_season():
    desk = over()
    desk.record(CHARLIE, ALPHA)
    desk.eliminate(DELTA, winner=ALPHA)
    desk.eliminate(CHARLIE, winner=BRAVO)
    desk.final(games=1)
    desk.record(ALPHA)
    return desk


def test_the_champion_is_first_and_the_first_to_leave_is_last():
    desk = whole_season()
    chart = scene(desk)
    assert (chart.title, chart.columns) == ("Season 1", ("1", "2", "3", "F"))
    assert list(cells(desk).items()) == [
        ("Alpha", "WDSW"),
        ("Bravo", "WSDX"),
        ("Charlie", "SWX."),
        ("Delta", "DX.."),
        ("Echo", "X..."),
    ]
    assert [row.garnets for row in chart.rows] == [3, 4, None, None, None]


def test_the_description_says_it_all_in_words():
    assert whole_season().chart().alt == (
        "Season 1, by episode. Alpha: won in 1 and the final, Death Match in 2, 3 garnets. "
        "Bravo: won in 1, Death Match in 3, out in the final, 4 garnets. Charlie: won in 2, out in 3. "
        "Delta: Death Match in 1, out in 2. Echo: out in 1."
    )


def test_the_richest_come_first_and_a_stand_in_has_no_garnets():
    desk = Desk(cast=(VEGA, FOXTROT, ALPHA, BRAVO, ECHO))
    desk.adjust({ALPHA: -2})
    desk.eliminate(ECHO)
    rows = [(row.name, row.garnets) for row in scene(desk).rows]
    assert rows == [("Bravo", 4), ("Alpha", 1), ("Vega", None), ("Foxtrot", 0), ("Echo", None)]
    assert "Vega: no win or Death Match." in desk.chart().alt


def test_nobody_is_safe_while_they_could_still_be_picked():
    running = Desk()
    running.start_main_match()
    assert [column(desk) for desk in (running, picking(), picked(), over())] == [".....", "WW..D", "WWSDD", "WWSDX"]
    desk = after_result()
    assert column(desk) == "WW..."
    desk.token(CHARLIE)
    assert column(desk) == "WWS.."
    desk.eliminate(ECHO)
    assert column(desk) == "WWSSX"


def test_everyone_came_through_an_episode_that_had_no_death_match():
    desk = after_result()
    desk.final()
    assert cells(desk) == {"Alpha": "W.", "Bravo": "W.", "Charlie": "S.", "Delta": "S.", "Echo": "S."}


def test_a_quit_and_a_second_loser_are_out_in_the_latest_episode():
    desk = over()
    desk.eliminate(CHARLIE, same_episode=True)
    desk.eliminate(ALPHA, quit=True)
    assert column(desk) == "XWXDX"


def test_somebody_who_comes_back_has_one_row_and_a_newcomer_has_no_past():
    desk = over()
    desk.seat(*CAST, FOXTROT)
    desk.record(ECHO, ALPHA)
    desk.eliminate(ALPHA)
    assert (cells(desk)["Echo"], cells(desk)["Foxtrot"]) == ("XW", ".S")
    desk.eliminate(DELTA)
    desk.eliminate(ECHO)
    desk.eliminate(BRAVO)
    assert (cells(desk)["Echo"], len(scene(desk).rows)) == ("XWSX.", 6)


def test_a_newcomer_was_not_safe_in_an_earlier_episode_that_had_no_result():
    desk = Desk()
    desk.eliminate(ECHO)
    desk.eliminate(DELTA)
    desk.seat(*desk.roster, ECHO, FOXTROT)
    desk.challenge(candidate=ALPHA, opponent=BRAVO)
    assert [cells(desk)[name] for name in ("Charlie", "Echo", "Foxtrot")] == ["SSS", "X.S", "..S"]


@pytest.mark.parametrize("before", [lambda desk: None, Desk.rehearsal], ids=["nothing", "a rehearsal"])
def test_whoever_quit_before_any_episode_is_out_in_the_first(before):
    desk = Desk()
    before(desk)
    desk.eliminate(ECHO, quit=True)
    desk.record(ALPHA, BRAVO)
    desk.record(BRAVO, ALPHA)
    assert cells(desk)["Echo"] == "X."


def test_a_name_that_cannot_be_drawn_gives_way_to_the_username():
    assert list(cells(Desk(cast=(person(7, "🌟"),)))) == ["user7"]


def test_the_picture_grows_by_a_row_for_each_player():
    def size(desk):
        picture = desk.chart()
        assert (picture.game, picture.filename) == (SEASON.name, "season.png")
        return Image.open(io.BytesIO(SEASON.draw(picture))).size

    (narrow, short), (wide, tall) = size(Desk(cast=(ALPHA,))), size(whole_season())
    assert narrow == wide == WIDTH
    assert tall > short
