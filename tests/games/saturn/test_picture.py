import io
import json
from dataclasses import replace
from itertools import combinations, product
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from bot.game import Player
from bot.games.saturn import visibility
from bot.games.saturn.game import SATURN
from bot.games.saturn.picture import Scene, draw, geometry, palette
from bot.games.saturn.picture.scene import caption
from bot.games.saturn.rules import seating
from bot.games.saturn.rules.balance import gauges, holds
from bot.games.saturn.rules.board import Ball
from bot.games.saturn.scenes import board_picture
from bot.post import Picture
from tests.games.saturn.table import ALPHA, BOARD, BRAVO, CHARLIE, STEADY, at, begun, joined, moved, opened

RELEASED = Path(__file__).parents[2] / "released" / "saturn_picture.json"
EVERY_HOLE = BOARD.moves([], (1, 0, 0))
SOME_LOADS = list(product((-10, -4, 0, 4, 10), (-24, 0, 12), (-21, -9, 0, 9, 21)))


def leaning(lean, **options):
    table = begun(**options)
    return replace(table, lean=lean, next=table.next.model_copy(update={"gauges": gauges(BOARD, lean)}))


def picture_of(table, weight=None, trying=None):
    view = visibility.public(table)
    marks = view.marks(ball for ball in view.position.options(0) if ball.weight == weight)
    return board_picture(view, trying=trying and BOARD.read_ball(trying), marks=marks)


def scene_of(table, weight=None, trying=None):
    stored = Picture.model_validate_json(picture_of(table, weight, trying).model_dump_json())
    return Scene.model_validate(stored.scene)


def loaded(loads):
    return scene_of(leaning(loads, mode="open"))


def image_of(picture):
    return Image.open(io.BytesIO(draw(picture)))


def has_colour(image, colour):
    return ImageColor.getrgb(colour) in {each for _, each in image.getcolors(1 << 20)}


def test_two_leans_with_the_same_public_facts_give_the_same_picture():
    moves = ("small inner 2", "large outer 5")
    for mode, same in (("classic", True), ("open", False)):
        one, other = (moved(leaning(lean, mode=mode), *moves) for lean in ((-1, -3, 4), (1, 4, -4)))
        for picking in ((), (2,), (2, "medium middle 8")):
            assert (picture_of(one, *picking) == picture_of(other, *picking)) == same


def test_the_gauges_show_the_range_that_the_marks_come_from():
    table = moved(leaning((1, 4, -4)), "small inner 2")
    scene = scene_of(table, 2, "medium outer 4")
    assert [scene.load(hinge) for hinge in range(3)] == [(3, 5), (-4, 4), (-4, 4)]
    assert scene.push == (0, 28, 10)
    assert tuple(scene.pushed_load(hinge) for hinge in range(3)) == visibility.public(table).ranges(scene.trying)


@pytest.mark.parametrize(
    ("loads", "slopes"),
    [
        ((0, 0, 0), [(0, 0), (0, 0), (0, 0)]),
        ((6, 0, 0), [(0, 1), (0, 1), (0, 0)]),
        ((0, -15, 0), [(0, 0), (-1, 0), (-1, 0)]),
        ((0, 0, -15), [(0, 0), (0, 0), (0, -1)]),
    ],
)
def test_each_ring_falls_toward_its_load(loads, slopes):
    def sign(slope):
        return 0 if abs(slope) < 1e-9 else slope / abs(slope)

    assert [(sign(ring.east), sign(ring.north)) for ring in geometry.planes(loaded(loads))] == slopes


def test_rings_that_hold_clear_the_table_and_keep_their_numbers_apart():
    for loads in SOME_LOADS:
        if not holds(BOARD, loads):
            continue
        rings = geometry.planes(loaded(loads))
        assert max(ring.dip for ring in rings) < 0.9
        holes = [geometry.hole(BOARD, rings, ball).seen for ball in EVERY_HOLE]
        assert min(dist(*pair) for pair in combinations(holes, 2)) > 55, loads


@pytest.mark.parametrize(
    ("ball", "ring"), [("large inner 1", 2), ("large middle 6", 2), ("large outer 1", 3), ("large outer 5", 3)]
)
def test_a_miss_puts_its_ring_on_the_table_and_no_ball_on_the_ring(ball, ring):
    table = moved(leaning((0, 0, 0)), ball)
    scene = scene_of(table)
    dips = [plane.dip for plane in geometry.planes(scene)]
    assert dips.pop(ring - 1) == pytest.approx(1)
    assert max(dips) < 0.9
    assert (scene.balls, scene.ringed) == ((), None)
    assert has_colour(image_of(picture_of(table)), palette.GROUNDED)


def test_a_miss_leaves_the_picture_for_the_picker_and_the_next_turn():
    table = moved(leaning((0, 0, 0)), "large outer 5")
    assert scene_of(table, weight=1).miss is None
    assert not has_colour(image_of(picture_of(moved(table, "small inner 2"))), palette.GROUNDED)


def test_only_a_try_that_is_marked_falls_touches_the_table():
    table = leaning((0, 0, 0))

    def deepest(weight, trying):
        return max(ring.dip for ring in geometry.planes(scene_of(table, weight, trying)))

    assert deepest(3, "large outer 5") == pytest.approx(1)
    assert deepest(None, "large outer 5") < 0.9
    assert deepest(2, "medium outer 4") < 0.9


def test_a_fall_inside_every_limit_is_explained():
    scene = scene_of(leaning((0, 10, 10), mode="open"), 1, "small outer 3")
    assert caption(scene) == "Trying small outer 3: falls, as two tilts add up"
    missed = scene_of(moved(leaning((0, 10, 10), mode="open"), "small outer 3"))
    assert caption(missed) == "Miss: two tilts together put the outer ring on the table"


def test_a_stand_in_is_drawn_by_its_short_name():
    assert scene_of(opened(*seating.seats_for([ALPHA], 3, None))).names == ("Alpha", "Vega", "Rigel", "Sirius")


def test_marks_differ_without_colour():
    plain = picture_of(begun())
    greys = []
    for mark in ("holds", "risky", "falls"):
        marked = plain.model_copy(update={"scene": {**plain.scene, "marks": [(Ball(1, 1, 1), mark)]}})
        around_the_hole = image_of(marked).crop((400, 330, 510, 430))
        greys.append(around_the_hole.convert("L").point(lambda grey: 255 * (grey > 150)).histogram()[255])
    assert all(abs(one - other) > 300 for one, other in combinations(greys, 2)), greys


def test_the_description_says_what_the_picture_shows():
    table = moved(leaning((0, 0, 0), mode="open"), "small inner 2")
    assert picture_of(table, 3, "large inner 5").alt == (
        "Saturn's three rings, hanging over a table. Trying large inner 5: falls. "
        "Inner gauge (limit 10.5, north is +): slight north, +4. Pushed 18 south: −14. "
        "Middle gauge (limit 26.5, east is +): level, 0. Outer gauge (limit 22, north is +): level, 0. "
        "Marked holds: inner 3 and 6. Any other hole falls. "
        "Alpha has 1 point: small inner 2. Bravo has 0 points: no ball placed."
    )


def test_players_keep_their_colours_through_rematches():
    table = begun(3)
    for _ in range(2):
        over = moved(table, *[None] * 9)
        table = SATURN.fold(seating.rematch(over, at(), id=9, seed=2))
        table = joined(joined(table, BRAVO), CHARLIE)
        scene = scene_of(table)
        assert scene.names[0] != ALPHA.name
        assert {name: scene.colour(seat) for seat, name in enumerate(scene.names)} == {
            "Alpha": 0,
            "Bravo": 1,
            "Charlie": 2,
        }


def test_a_rematch_that_begins_without_somebody_keeps_the_colours_of_the_rest():
    over = moved(begun(3), *[None] * 9)
    waiting = joined(SATURN.fold(seating.rematch(over, at(), id=9, seed=2)), CHARLIE)
    (began,) = seating.begin_now(waiting, at())
    assert dict(zip(began.players, began.colours, strict=True)) == {ALPHA: 0, CHARLIE: 2}


def test_any_names_give_four_different_letters():
    names = ("W" * 32, "日本語", "12345", "w")
    table = opened(*(Player(account=None, name=name) for name in names), board=STEADY)
    table = moved(table, "large outer 1", "large outer 2", "large outer 3", "large outer 4")
    assert scene_of(table).initials == ["W", "X", "Y", "Z"]
    assert image_of(picture_of(table)).size == (900, 1506)


def test_a_scene_that_the_release_stored_still_draws():
    picture = Picture.model_validate(json.loads(RELEASED.read_text("utf-8")))
    scene = Scene.model_validate(picture.scene)
    assert scene.gauges == (2, 0, -3)
    assert [scene.load(hinge) for hinge in range(3)] == [(6, 8), (-5, 5), (-22, -18)]
    assert image_of(picture).size == (900, 1401)
