"""What the posts say: of a move that is being judged, and of what has happened."""

import re
from functools import partial
from pathlib import Path

import pytest

from bot.game import Refusal
from bot.games.saturn import picking, posts, visibility
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import play, seating
from bot.games.saturn.rules.balance import holds
from bot.games.saturn.rules.board import EXAMPLE
from bot.post import Menu
from tests.games.saturn.table import ALPHA, BOARD, BRAVO, CHARLIE, STEADY, after, at, begun, moved, opened
from tests.games.saturn.test_marks import LEANS, leaning

ROOT = Path(__file__).parents[3]
TIGHT = BOARD.model_copy(update={"hands": {2: (1, 0, 1), 3: (1, 0, 1)}, "greatest_lean": 0, "table": 42})
"""So near the table that no large ball holds."""
level = partial(leaning, (0, 0, 0))


def board(table):
    return posts.table(visibility.public(table)).text


def picker(table, weight, move=None):
    ball = BOARD.read_ball(move) if move else None
    return picking.picker(visibility.public(table), table.on_turn, weight, ball)


def labels(post):
    return {move: label for row in post.rows if isinstance(row, Menu) for move, label in row.options.items()}


def test_every_example_move_holds_on_an_empty_board_whatever_the_lean():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("bot/**/*.py")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    examples = set(re.findall(r"(?:small|medium|large) (?:inner|middle|outer) \d+", text))
    assert EXAMPLE in examples
    for example in examples:
        assert all(holds(BOARD, BOARD.loads([BOARD.read_ball(example)], lean)) for lean in LEANS), example


def test_the_rules_fit_one_post_and_their_worked_move_is_right():
    assert len(posts.Post(text=posts.RULES).parts()) == 1
    assert "The goal" in posts.RULES and "overshoot" in posts.RULES
    _, east, north = BOARD.load(BOARD.read_ball(EXAMPLE))
    _, middle, outer = BOARD.rings
    assert f"middle gauge {east} east (limit {middle.limit:g})" in posts.RULES
    assert f"outer gauge {-north} south (limit {outer.limit:g})" in posts.RULES


@pytest.mark.parametrize("hole", ["0", "00", "16"])
def test_a_hole_that_is_not_there_is_refused(hole):
    with pytest.raises(Refusal, match="numbered 1 to 15"):
        BOARD.read_ball(f"large outer {hole}")


@pytest.mark.parametrize("mode", ["classic", "open"])
def test_only_a_post_that_has_lost_its_picture_spells_out_the_gauges(mode):
    table = moved(level(mode=mode), "small outer 5")
    for post in (posts.table(visibility.public(table)), picker(table, 1), picker(table, 1, "small outer 13")):
        assert not re.search("gauge|limit|strong|Loads", post.text)
        assert "Middle gauge (limit 26.5, east is +): strong east, +1" in post.picture.alt
        assert "Middle gauge (limit 26.5, east is +): strong east, +1" in post.text_without_pictures


def test_an_open_table_adds_what_its_picture_lacks():
    assert "Clearances: 26.00, 14.69, 10.98 mm. Lean: 0, 0, 0 (" in board(moved(level(mode="open"), EXAMPLE))
    assert picker(level(mode="open"), 1, EXAMPLE).text.endswith("Clearances: 26.00, 14.69, 10.98 mm.")


def test_the_picker_marks_each_hole_and_carries_the_board():
    post = picker(level(), 1)
    assert labels(post)["small outer 5"] == "✅ Outer 5 · 2 south, 15 east · holds"
    assert labels(post)["small middle 1"].endswith("risky")
    assert len(post.picture.scene["marks"]) == 32 and post.picture.scene["trying"] is None


def test_choosing_a_hole_shows_the_ball_and_its_push_on_each_gauge():
    post = picker(level(), 3, "large middle 2")
    assert post.picture.scene["trying"] == (3, 2, 2)
    assert post.text_without_pictures.splitlines()[1:] == [
        "💥 It **falls**, whatever the secret lean is.",
        "-# Inner gauge (limit 10.5, north is +): level, −2 to +2. Pushed 27 north: +25 to +29.",
        "-# Middle gauge (limit 26.5, east is +): level, −4 to +4. Pushed 18 east: +14 to +22.",
        "-# Outer gauge (limit 22, north is +): level, −4 to +4.",
    ]
    assert post.rows[0][0].style == "danger"


def test_a_table_without_marks_shows_none():
    for post in (picker(level(marks=False), 3), picker(level(marks=False), 2, "medium outer 7")):
        assert not re.search("holds|risky|falls|danger|tilts", post.model_dump_json())


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("large inner 1", "the inner gauge too far north, and the middle ring"),
        ("large inner 4", "the inner gauge too far south, and the middle ring"),
        ("large outer 12", "the middle gauge too far west, and the outer ring"),
        ("medium outer 8", "the outer gauge too far south, and the outer ring"),
        ("large outer 3", "the middle gauge too far east and the outer gauge too far north, and the outer ring"),
    ],
)
def test_a_miss_names_the_gauge_and_direction_and_says_that_the_ball_is_kept(move, cause):
    table = moved(level(), move)
    assert f"Alpha tried {move}, and keeps the ball. It took {cause} came down." in board(table)
    answer = posts.outcome(visibility.public(table))
    assert answer.text.endswith(f"{cause} came down. You keep the ball.")
    assert answer.picture.scene["miss"]["ball"] == BOARD.read_ball(move)


@pytest.mark.parametrize(("mode", "weight", "move"), [("classic", 2, "medium inner 4"), ("open", 1, "small middle 5")])
def test_a_fall_that_two_tilts_cause_together_says_so_before_and_after(mode, weight, move):
    table = moved(level(mode=mode), EXAMPLE)
    assert "Two tilts together would bring a ring down" in picker(table, weight, move).text
    assert "Two tilts" not in picker(table, 3, "large outer 4").text + picker(table, 1, "small outer 13").text
    missed = moved(table, move)
    said = "Two tilts together brought the middle ring down: the inner gauge's to the south and the middle gauge's"
    assert f"{said} to the east." in board(missed)
    assert f"{said} to the east." in posts.outcome(visibility.public(missed)).text


def test_misses_are_counted_and_the_third_is_warned_of():
    once = moved(level(), "large outer 1", None)
    assert "Alpha · has 5 small, 5 medium, 5 large · 1 of 3 misses" in board(once)
    assert "One more miss" not in board(once) + picker(once, 1).text
    twice = moved(once, "large outer 2", None)
    assert "One more miss" in board(twice) and "One more miss" in picker(twice, 1).text
    assert "Your misses on this board: large outer 1 and large outer 2." in picker(twice, 1).text
    thrice = moved(twice, "large outer 3")
    assert "third miss, so they sit out" in board(thrice)
    assert "so you sit out" in posts.outcome(visibility.public(thrice)).text
    assert "misses" not in board(moved(thrice, "small outer 5"))


def test_an_ending_gives_its_true_reason():
    ended = board(moved(level(), *[None] * 6))
    assert "because Alpha and Bravo sat out after three misses" in ended and "Nobody can place" not in ended
    third_miss = moved(begun(board=TIGHT), "small inner 3", *["large outer 1"] * 3)
    assert "Bravo sat out after three misses" in board(third_miss)
    assert "on this board, and no move would hold for Alpha." in board(third_miss)
    last_ball = begun(board=STEADY.model_copy(update={"hands": {2: (1, 0, 0)}}))
    assert "Alpha has no balls left" in board(moved(last_ball, "small inner 1"))


def test_a_board_lists_every_move_and_skip_since_that_player_last_moved():
    table = moved(begun(3, board=TIGHT), None, "small inner 3", None)
    assert board(table).splitlines()[1:4] == [
        "⏭️ Alpha passed.",
        "✅ Bravo placed small inner 3 for 1 point.",
        "⏭️ Charlie passed.",
    ]
    assert board(moved(table, None, None)).splitlines()[1:4] == [
        "⏭️ Alpha passed.",
        "⏭️ No move would hold for Bravo, so they were skipped.",
        "⏭️ Charlie passed.",
    ]


def test_moves_keep_the_name_of_whoever_made_them_through_a_takeover():
    table = moved(level(), "small outer 5", None)
    table = moved(after(table, seating.take_over(table, at(), is_host=False)), None)
    table = after(table, play.resign(table, at(0, BRAVO)))
    assert "🔁 Vega (computer) takes Alpha's seat." in board(table)
    assert "Alpha placed small outer 5" in board(table) and "Vega passed" in board(table)


def test_stand_ins_are_introduced_on_the_first_board_and_then_go_by_their_short_names():
    table = moved(opened(*seating.seats_for([ALPHA], 2, None), first=2), None)
    assert "Rigel passed" in board(table)
    assert re.findall(r".*\(computer\)", board(table)) == ["-# With Rigel and Vega (computer)"]
    for later in (moved(table, None, None, None), moved(table, *[None] * 8)):
        assert "computer" not in posts.table(visibility.public(later)).model_dump_json()


def test_a_tie_break_lists_the_winner_first_with_the_outer_totals():
    table = moved(begun(board=STEADY), "large inner 3", "small outer 5", *[None] * 6)
    assert (
        "🏆 **Bravo** wins, on points on the outer ring.\n"
        "- Bravo: 1×3 = **3**, with 3 on the outer ring\n"
        "- Alpha: 3×1 = **3**, with 0 on the outer ring\n"
    ) in board(table)


def test_a_winner_is_listed_above_a_leader_who_resigned():
    table = moved(level(), "small outer 5")
    assert "- Bravo: **0**\n- Alpha (resigned)" in board(after(table, play.resign(table, at())))


def test_an_open_table_says_so():
    assert "open mode" in board(begun(mode="open")) and "open" not in board(begun())
    assert "for 2 is open" in board(opened(ALPHA, None))
    assert "for 2 is waiting" in board(opened(ALPHA, BRAVO))


def test_a_rematch_gives_its_asker_their_seat_back_from_a_stand_in():
    table = begun()
    table = moved(after(table, seating.take_over(table, at(), is_host=False)), *[None] * 6)
    again = SATURN.fold(seating.rematch(table, at(), id=9, seed=1))
    assert again.seats == (BRAVO, ALPHA) and again.accepted == {1}
    without = SATURN.fold(seating.rematch(table, at(0, BRAVO), id=9, seed=1))
    assert [player.name for player in without.players] == ["Bravo", "Vega (computer)"]
    with pytest.raises(Refusal, match="Only a player"):
        seating.rematch(table, at(0, CHARLIE), id=9, seed=1)
