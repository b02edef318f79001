"""With aids off, nothing that a player is shown depends on what the bot could work out for them."""

import json
from dataclasses import replace
from functools import partial

import pytest

from bot.game import Refusal
from bot.games.stars import builder, lookups, previews, visibility
from bot.games.stars.posts import auctions, host
from bot.games.stars.rules import ownership
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import Host
from bot.games.stars.rules.orders import Amend, Reopen, Substitute
from bot.games.stars.sheets import export
from bot.games.stars.stand_in import choose_slip
from tests.games.stars.desk import HOST, SHORT, Desk

ROUNDS = [("A5 B5 C3 I2", "B5 C5 J4", "A4 H5 P5 O1"), ("H5 P3 A2", "A5 B1 D5", "B3 W5 I5")]
QUESTIONS = (
    "status",
    "standings",
    "map",
    "rules",
    "who owns B?",
    "who is winning?",
    "who won?",
    "what if A5 K5",
    "what if I owned A B C?",
    "am I in danger?",
    "what did Bravo bid?",
    "what connects to a",
    "how much do I need for A?",
    "/stars standings",
    "2 more on each of my stars",
)
SUBJECTS = {"rules": "", "map": "", "star": "A B C", "standings": "", "stars": "A B C", "bids": "K5", "report": ""}
PLAYING_HOST = Host(account=1, name="Alpha", why="a reason")


def answer_to(ask):
    try:
        return ask()
    except Refusal as refusal:
        return str(refusal)


def all_that_a_player_sees(**rules):
    desk = Desk(**rules)
    answers = []
    for slips in ROUNDS:
        desk.play(*slips)
        for question in QUESTIONS:
            desk.say(0, question)
        answers += [answer_to(partial(lookups.look, desk.match, 1, *subject)) for subject in SUBJECTS.items()]
        view = visibility.public(desk.match)
        answers += [auctions.all_stakes(view, view.last.round, size) for size in range(1, 6)]
        answers.append(answer_to(partial(export.export, view)))
        answers.append(host.status(visibility.for_host(desk.match, 1), "", []))
        desk.act(partial(builder.begin, token="t"), 1)
        draft = builder.Draft("t", desk.match.round, Slip(bids={"J": 5, "Q": 5}))
        desk.act(partial(builder.step, draft=draft, choice="B"), 1)
        desk.act(partial(builder.from_plan, plan=draft), 1)
    amend = Amend(by=PLAYING_HOST, asked=desk.now, seat=1, round=1, slip=Slip(bids={"A": 5, "H": 5}))
    moment = desk.moment(1)
    answers.append(previews.preview(desk.match, replace(moment, has_stake=True), amend))
    desk.order(Amend, seat=1, round=1, slip=amend.slip)
    desk.order(Reopen)
    desk.order(Substitute, seat=2, player={"account": 7, "name": "Golf"})
    posts = [post for post in desk.posts if post.to != "host-log" or not post.secret]
    return [json.dumps(seen, default=lambda post: post.model_dump(mode="json")) for seen in (*posts, *answers)]


def with_other_owners(monkeypatch):
    """Every star gets one slot, which changes the owners, the ties, the prices and so every score."""
    monkeypatch.setattr(ownership, "nth", lambda amounts, place, nth=ownership.nth: nth(amounts, min(place, 2)))


def test_what_is_seen_is_the_same_whoever_would_own_the_stars(monkeypatch):
    seen = all_that_a_player_sees(aids="off")
    with_other_owners(monkeypatch)
    assert all_that_a_player_sees(aids="off") == seen
    assert not any(sign in text for text in seen for sign in ("⭐", "⚖️", "ended now", "would own", "What if"))


def test_the_comparison_would_notice(monkeypatch):
    seen = all_that_a_player_sees()
    with_other_owners(monkeypatch)
    assert all_that_a_player_sees() != seen


def test_bids_stakes_and_sparks_are_still_told():
    desk = Desk(aids="off")
    desk.play(*ROUNDS[0])
    assert "- **Bravo** bid `B5 C5 J4`, 106 sparks left" in desk.text("announcements")
    assert "**B:** Alpha **5** (+5), Bravo **5** (+5)" in desk.text("size-1")
    assert "without aids" in desk.say(0, "standings")


def test_the_finale_is_the_same_as_with_aids():
    finales = []
    for aids in ("on", "off"):
        desk = Desk(aids=aids, **SHORT)
        desk.play("A5 B5", "C5 D5", "K5 L5")
        told = len(desk.posts)
        desk.play("H5", "J5", "E5")
        finales.append([*desk.posts[told:], lookups.look(desk.match, 1, "standings", "")])
    assert finales[0] == finales[1]


def test_a_host_with_no_stake_keeps_it_all():
    plain, bare = Desk(), Desk(aids="off")
    for desk in (plain, bare):
        desk.play(*ROUNDS[0])
    for at in ("map", "star", "standings", "stars"):
        kept = lookups.look(bare.match, HOST.account, at, SUBJECTS[at], with_aids=True)
        assert kept == lookups.look(plain.match, HOST.account, at, SUBJECTS[at])
    amend = Amend(by=HOST, asked=bare.now, seat=1, round=1, slip=Slip(bids={"A": 5, "H": 5}))
    assert "Alpha gains B" in previews.preview(bare.match, bare.moment(), amend)


@pytest.mark.parametrize("seat", range(3))
def test_a_stand_in_still_does_its_own_thinking(seat):
    slips = []
    for aids in ("on", "off"):
        desk = Desk(aids=aids)
        desk.play(*ROUNDS[0])
        desk.order(Substitute, seat=seat, player=None)
        view = visibility.for_seat(desk.match, seat)
        assert any(view.public.last.owners.values())
        slips.append(choose_slip(view, 1))
    assert slips[0] == slips[1]


def test_my_stars_are_those_with_a_stake():
    desk = Desk(aids="off")
    desk.play(*ROUNDS[0])
    assert "Place `A2 B2 C2 I2`" in desk.say(0, "2 more on each of my stars")
