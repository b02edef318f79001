import io
import math
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageColor

from bot import canvas
from bot.game import Player
from bot.games.stars import picture, visibility
from bot.games.stars.pictures import cards, geometry, painting, palette, proofs
from bot.games.stars.pictures.layout import lay_out
from bot.games.stars.pictures.scene import Scene, labels
from bot.games.stars.posts import scenes
from bot.games.stars.rules.phase import Phase
from bot.games.stars.sheets.map_file import standard_map
from bot.post import Picture
from tests.games.stars.desk import SHORT, TIED_SLIPS, Desk
from tests.games.stars.skies import FRAMED, make_map, tangle

SKY = standard_map()
HEADING = 128
ODD_MAPS = {
    "tiny": make_map({"A": (0, 0), "B": (4, 0), "C": (2, 3)}, ["AB", "BC", "AC"]),
    "upright": make_map({"A": (0, 0), "B": (0, 1), "C": (0, 9)}, ["AB", "BC"]),
    "flat": make_map({"A": (0, 0), "B": (1e-3, 0), "C": (1e6, 0)}, ["AB"]),
    "framed": FRAMED,
    "clustered": tangle(Random(1), stars=20, links=25, frames=2),
}


@pytest.fixture(scope="module")
def view():
    """In round 2, Bravo takes B from Alpha, and Charlie ties Alpha out of J."""
    desk = Desk()
    desk.play("A1 B1 H1 J2", "A1 H1 O1", "Z1")
    desk.play("I1", "B3", "J2")
    return visibility.public(desk.match)


def scene_of(drawn):
    return Scene.model_validate(drawn.scene)


def colour_at(scene, spot):
    drawn = painting.still(scene)
    x, y = spot
    return "#{:02x}{:02x}{:02x}".format(*drawn.image.getpixel((x * drawn.scale, (y + HEADING) * drawn.scale)))


def middle(*stars):
    xs, ys = zip(*(lay_out(SKY).spots[star] for star in stars), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def test_a_link_has_a_strand_for_each_owner_and_an_unowned_link_shows(view):
    scene = scene_of(scenes.owners(view))
    spots = lay_out(SKY).spots
    halves = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in geometry.strands(spots["A"], spots["H"], 2)]
    assert [colour_at(scene, half) for half in halves] == [palette.colour_of(0), palette.colour_of(1)]
    assert colour_at(scene, middle("U", "V")) == palette.LINK


def test_slots_fill_and_a_new_one_has_a_white_rim(view):
    scene = scene_of(scenes.owners(view))
    layout = lay_out(SKY)

    def on_ring(star, outward):
        reach = (geometry.radius(SKY.stars[star].size) + outward) * layout.zoom
        return colour_at(scene, geometry.around(layout.spots[star], reach, 300))

    assert [on_ring(star, -7.5) for star in "BZV"] == [palette.colour_of(1), palette.colour_of(2), palette.LINK]
    assert on_ring("B", 5.5) == palette.HIGHLIGHT
    assert on_ring("Z", 5.5) != palette.HIGHLIGHT


@pytest.mark.parametrize("kind", ["map", "owners", "costs", "constellation"])
def test_every_star_has_its_size_as_a_digit(view, kind, monkeypatch):
    drawn = {
        "map": scenes.bare_map(SKY),
        "owners": scenes.owners(view),
        "costs": scenes.costs(view, 0),
        "constellation": scenes.constellation(view, 0, "AHI", ""),
    }
    written = []
    monkeypatch.setattr(canvas.Canvas, "text", lambda _, at, text, *rest, **options: written.append((text, at)))
    painting.still(scene_of(drawn[kind]))
    letters = {text: at for text, at in written if text in SKY.stars}
    digits = [(text, at) for text, at in written if text.isdigit()]
    nearest = {min(letters, key=lambda star: math.dist(letters[star], at)): text for text, at in digits}
    assert nearest == {letter: str(star.size) for letter, star in SKY.stars.items()}


def test_a_stand_in_is_drawn_by_its_short_name(view):
    with_a_stand_in = replace(view, players=(Player(account=None, name="Sirius (computer)"), *view.players[1:]))
    assert scene_of(scenes.owners(with_a_stand_in)).names == ("Sirius", "Bravo", "Charlie")
    assert scene_of(scenes.costs(with_a_stand_in, 0)).title == "Sirius, after round 2"


def test_a_reveal_says_what_changed_and_who_leads(view):
    drawn = scenes.owners(view)
    assert scene_of(drawn).sparks == view.last.sparks
    assert "Largest constellation: Bravo leads." in drawn.alt
    assert "Charlie would be the candidate. New ties: J." in drawn.alt
    assert "Alpha owns A H I, gained I, lost B J. Bravo owns A B H O, gained B." in drawn.alt


def test_an_old_tie_is_not_marked_again(view):
    later = replace(view, reveals=(*view.reveals, view.last.model_copy(update={"round": 3})))
    assert scene_of(scenes.owners(later)).new_ties == ()


def test_the_finales_first_pictures_give_nothing_away(view):
    desk = Desk(**SHORT)
    desk.play(*TIED_SLIPS)
    desk.play()
    final = visibility.public(desk.match)
    assert final.last.is_final
    cut_short = replace(view, phase=Phase.FINALE)
    for drawn in (
        scenes.owners(final),
        scenes.owners(cut_short),
        scenes.film(final),
        scenes.constellation(final, 0, "ABC", "Final stars"),
    ):
        scene = scene_of(drawn)
        assert scene.standing is None
        for word in ("lead", "token", "candidate", "elimination", "connection"):
            assert word not in drawn.alt + scene.subtitle


def test_twenty_players_each_have_a_look_of_their_own():
    assert len({(palette.colour_of(seat), palette.is_dotted(seat)) for seat in range(20)}) == 20


@pytest.mark.parametrize("seat", range(len(palette.PLAYERS)))
def test_a_proof_stands_out_on_every_colour(seat):
    scene = Scene(sky=SKY, title="", seat=seat, lit=tuple("UVN"), trail=tuple("UV"), pixels=picture.SMALL)
    proof, plain = (ImageColor.getrgb(colour_at(scene, middle(*link))) for link in ("UV", "NV"))
    assert math.dist(proof, plain) > 90


@pytest.mark.parametrize(("scale", "step"), [(45, "1"), (20, "2"), (9, "5"), (1.04, "50"), (4000, "0.01")])
def test_a_scale_counts_in_round_numbers(scale, step):
    assert proofs.scale_step(scale) == Decimal(step)


def test_a_distance_is_drawn_to_scale_even_on_a_crowded_map():
    scene = Scene(sky=FRAMED, title="", seat=0, lit=("C", "L"), ruler=("C", "L"))
    layout = lay_out(FRAMED, exactly=True)
    assert math.dist(layout.spots["C"], layout.spots["L"]) == pytest.approx(math.hypot(9, 22) * layout.scale)
    band = float(proofs.scale_step(layout.scale)) * layout.scale
    bands = [colour_at(scene, (36 + (place + 0.5) * band, layout.height + 21)) for place in range(5)]
    assert bands == [palette.HIGHLIGHT, canvas.NIGHT] * 2 + [palette.HIGHLIGHT]


@pytest.mark.parametrize("sky", ODD_MAPS.values(), ids=ODD_MAPS)
def test_no_star_hides_another_or_leaves_the_picture(sky):
    layout = lay_out(sky)
    reach = geometry.radius(5) * layout.zoom
    assert all(math.dist(a, b) > 2 * reach for a, b in combinations(layout.spots.values(), 2))
    assert all(reach < x < canvas.WIDTH - reach and reach < y < layout.height - reach for x, y in layout.spots.values())
    scene = Scene(sky=sky, title="", names=("One", "Two"), owners=dict.fromkeys(sky.stars, (0,)), pixels=375)
    assert painting.still(scene).image.height < 2 * 375


def test_names_that_the_font_lacks_still_tell_players_apart():
    names = ["Zoë", "夜空", "نجم", "Mia 🌙", "Kim 🌙", "Kim 🦊", "夜空の星 x", "🦊"]
    assert labels(names) == ["Zoë", "Player 2", "Player 3", "Mia", "Player 5", "Player 6", "Player 7", "Player 8"]


def test_the_alt_text_says_who_a_numbered_player_is(view):
    from_a_sheet = replace(view, players=(Player(account=None, name="夜空"), *view.players[1:]))
    assert "夜空 is shown as Player 1." in scenes.owners(from_a_sheet).alt
    assert scene_of(scenes.costs(from_a_sheet, 0)).title == "Player 1, after round 2"


def test_long_names_that_are_cut_alike_are_numbered():
    names = [f"The Honourable {middle} of the Northern Sky" for middle in ("Ann", "Bob")]
    assert [name[:2] for name in cards._fitted(names, room=250)] == ["1.", "2."]


def test_no_text_is_drawn_as_boxes():
    with_boxes, without = (Scene(sky=SKY, title=title, pixels=375) for title in ("夜空 Night", "Night"))
    assert painting.still(with_boxes).png() == painting.still(without).png()


def test_a_long_line_has_no_seams():
    drawn = canvas.Canvas(1200)
    drawn.line((100, 50), (1100, 800), 8, "#ffffff")
    drawn.line((50, 1150), (200, 150), 8, "#ffffff")
    shallow = {drawn.image.getpixel((x, 50 + (x - 100) * 3 // 4)) for x in range(104, 1096)}
    steep = {drawn.image.getpixel((50 + (1150 - y) * 3 // 20, y)) for y in range(154, 1146)}
    assert shallow == steep == {(255, 255, 255)}


@pytest.mark.parametrize(
    "fields",
    [
        {"names": ["Alpha", "夜空"], "owners": {"A": [0, 1], "B": []}, "ringed": ["A"]},
        {"names": ["Alpha", "Bravo"], "frames": [["One", {"A": []}], ["Two", {"A": [1]}]], "pixels": 750},
        {"seat": 19, "lit": ["A", "B", "I", "H"], "loop": ["A", "B", "I", "H"], "ruler": ["A", "I"]},
        {"seat": 0, "lit": ["A", "B"], "trail": ["A", "B"], "ringed": ["A", "B"]},
    ],
)
def test_a_scene_that_the_first_release_stored_is_drawn(fields):
    stored = {"sky": SKY.model_dump(mode="json"), "title": "The sky", **fields}
    image = Image.open(io.BytesIO(picture.draw(Picture(game="stars", filename="sky", alt="", scene=stored))))
    assert image.width == fields.get("pixels", 1200)
