import io
import re

import pytest
from PIL import Image

from bot.canvas import drawn_name, marks
from bot.game import Player
from bot.games.stars import picture, report, visibility
from bot.games.stars.sheets.bid_sheet import read_sheet
from bot.games.stars.sheets.export import export
from tests.games.stars.desk import SHORT, Desk

AWKWARD = [
    "@everyone",
    "<@123456789012345678>",
    "**bold** _x_ `y`",
    "=1+1",
    "# [a](https://b.invalid)",
    "</script><b>",
    "'=quoted",
    "夜空 🌙",
]
LONG = [f"{'W' * 30}{number:02}" for number in range(12)]


@pytest.fixture(scope="module")
def crowded():
    desk = Desk(AWKWARD + LONG, **SHORT)
    desk.play(*(f"C{1 + seat % 5} H{1 + seat % 2} K1 M1 {'ABDEFGIJLNOPQRSTUVWX'[seat]}1" for seat in range(20)))
    desk.play("H5 I5")
    return desk


def test_twenty_players_with_long_names_fit_discords_limits(crowded):
    for post in crowded.posts:
        parts = post.parts()
        assert all(0 < len(part.text.encode("utf-16-le")) <= 4000 for part in parts)
        assert " ".join(part.text for part in parts).split() == post.text.split()
        assert len(post.rows) <= 5 and all(len(row) <= 5 for row in post.rows)
        assert post.picture is None or 20 < len(post.picture.alt) <= 1024


def test_names_stay_text(crowded):
    text = "\n".join(post.text for post in crowded.posts)
    assert not re.search(r"@everyone|<@\d|\*\*bold|\]\(https://|^# \[", text, re.MULTILINE)
    assert "</script><b>" not in report.page(visibility.public(crowded.match))


def test_an_export_guards_names_and_reads_back(crowded):
    view = visibility.public(crowded.match)
    log = export(view)["bids.csv"]
    assert not re.search(r",[=@]", log)
    read = read_sheet(log.encode(), view.sky, view.settings)
    assert {player.name for player in read.players} == {*AWKWARD, *LONG}


def test_every_kind_of_picture_is_drawn(crowded):
    ended = Desk(2, **SHORT)
    ended.play("A1 B1 C1 I1 H1", "")
    ended.play()
    pictures = [each for post in (*ended.posts, *crowded.posts) for each in post.pictures]
    kinds = {re.sub(r"-\d+", "", each.filename): each for each in pictures}
    images = {name: Image.open(io.BytesIO(picture.draw(drawn))) for name, drawn in kinds.items()}
    assert {"map.png", "round.png", "constellation.png", "largest.png", "path.png", "distance.png"} <= images.keys()
    assert images["the-match.gif"].n_frames == 3
    assert all(image.width >= 750 for image in images.values())


def test_players_are_told_apart_by_more_than_colour():
    assert len(set(marks(AWKWARD + LONG))) == 20
    assert [drawn_name(Player(account=1, name=name, username="yozora")) for name in ("Zoë", "夜空", "نجم")] == [
        "Zoë",
        "yozora",
        "yozora",
    ]


def test_a_briefing_says_what_changed_and_what_it_would_take():
    desk = Desk()
    desk.play("B2 A1", "B1")
    desk.play("H1", "B4")
    briefing = [post for post in desk.posts if post.to == "account:1"][-1]
    assert "Gained: H. Lost: B." in briefing.text
    assert "B +4" in briefing.text
    assert "You would win a Token of Life." in briefing.text
    assert briefing.picture.scene["lit"] == ("A", "H")
