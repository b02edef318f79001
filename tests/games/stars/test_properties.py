import contextlib
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game import Refusal
from bot.games.stars import builder, confessional, report, visibility, whatif
from bot.games.stars.game import STARS
from bot.games.stars.posts import host, reveal
from bot.games.stars.rules import closing, finale
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.orders import Amend, Reopen, Strike
from bot.games.stars.rules.phase import Phase
from tests.games.stars.desk import HOST, Desk, assert_sparks_add_up

BIDS = st.dictionaries(st.sampled_from("ABCHIJP"), st.integers(1, 5), max_size=4)
SLIPS = st.builds(Slip, bids=BIDS, buy=st.booleans())
STEPS = st.lists(
    st.tuples(st.sampled_from(["bid"] * 5 + ["close"] * 3 + ["strike", "amend", "reopen"]), st.integers(0, 2), SLIPS),
    min_size=8,
    max_size=40,
)


@given(STEPS)
def test_every_spark_and_garnet_is_accounted_for(steps):
    desk = Desk(garnets=5, starting_sparks=40, buy_rounds="1 2 3")
    for step, seat, slip in steps:
        with contextlib.suppress(Refusal):
            if step == "bid":
                desk.say(seat, f"bid {slip}")
            elif step == "close":
                desk.act(
                    partial(finale.decide, by=HOST, candidate=None)
                    if desk.match.phase is Phase.DECIDING
                    else partial(closing.close, by=HOST)
                )
            elif step == "strike":
                desk.order(Strike, seat=seat)
            else:
                desk.order(Reopen) if step == "reopen" else desk.order(Amend, round=1, seat=seat, slip=slip, number=1)
        match = desk.match
        assert_sparks_add_up(match)
        paid = match.result.garnets if match.phase is Phase.FINISHED else (0, 0, 0)
        assert [desk.balances[seat + 1] for seat in match.seats] == [
            5 - 3 * match.purchases(seat) + paid[seat] for seat in match.seats
        ]
    assert STARS.fold(desk.events) == desk.match
    assert STARS.verify(desk.events) == []


@settings(max_examples=25)
@given(st.lists(SLIPS.map(str) | st.text(max_size=9), max_size=3), st.lists(SLIPS.map(str), max_size=3), st.booleans())
def test_sealed_bids_and_purchases_show_to_nobody_else(one, other, held):
    def seen_by_others(messages):
        desk = Desk(buy_rounds="2", review_rounds=held)
        desk.play("A5 B5", "A4 C5")
        if held:
            desk.act(partial(closing.reveal, by=HOST))
        for text in ("bid Z1", *messages):
            desk.say(0, text)
        for text in ("C3", "A5 H5 buy"):
            desk.say(1, text)
        desk.act(partial(builder.begin, token="t"), 2)
        desk.wait(86400 + (10 if held else -10))
        desk.act(confessional.status, 2)
        view = visibility.public(desk.match)
        return (
            [post for post in desk.posts if not post.secret and post.to != "account:1"],
            [view, reveal.standings(view), reveal.map_now(view), report.page(view), desk.balances],
            whatif.with_bids(visibility.for_seat(desk.match, 1), "A5"),
            host.status(visibility.for_host(desk.match, 2), "", []),
        )

    assert seen_by_others(one) == seen_by_others(other)
