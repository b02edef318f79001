"""What a host sees of a match."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from bot.audience import HOST_LOG
from bot.games.stars.posts import conversation, finale, opening, reveal, seating
from bot.games.stars.posts.phrases import clock, end_warning, slip_text
from bot.games.stars.rules.lobby import Lobby
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import PLAYERS
from bot.games.stars.views import HostView, PublicView, Sealed
from bot.post import Button, Post, SealedPost, control
from bot.text import count, lines, listed, plain

_MOST_OFFERS = 3
"""Of one seat's unanswered offers, only the latest are listed."""
_STEPS_THAT_ONLY_LOOK = ("status", "check")
_NO_MATCH = 0
_NO_STAGE = 0
PASTE = Button(label="Paste balances", id=control("paste"), style="primary")


class Readiness(NamedTuple):
    """What a server has done towards a match, besides seating its players."""

    has_channels: bool = True
    has_garnets: bool = True
    is_first_match: bool = False


_ALL_READY = Readiness()


class _Step(Enum):
    """Each is named after its command, and its value is what a host is told."""

    SETUP = "`/host setup` makes the channels. If roles gate your server, give it `cast` and `spectators`."
    ADD = "`/host add` seats the players, all at once."
    GARNETS = "`/host garnets balances:Alpha 3, Bravo 5` sets the garnets. To begin from 0, go on to `/host start`."
    START = "`/host start` begins the match. Before that, `/host rules` and `/host map` can change it."


def roster(lobby: Lobby) -> str:
    names = listed(plain(player.name) for player in lobby.players)
    return f"**{count(len(lobby.players), 'player')} for the next match:** {names or 'seat them with `/host add`'}"


def lobby_status(lobby: Lobby, stuck: list[str], ready: Readiness = _ALL_READY, first: str = "") -> SealedPost:
    """`first` is what should be done before the next match."""
    sky = plain(lobby.sky.name) if lobby.sky else "the standard one"
    text = lines(
        "## No match is running",
        _checklist(lobby, ready) if ready.is_first_match else None,
        first or next_step(lobby, ready),
        roster(lobby),
        f"Map: {sky}",
        opening.settings(lobby.settings),
        *stuck,
    )
    step = _step_due(lobby, ready)
    buttons = [_button("Check", "check", _NO_MATCH, _NO_STAGE)]
    if step in (_Step.GARNETS, _Step.START):
        buttons.insert(0, _button("Start the match", "start", _NO_MATCH, _NO_STAGE))
    if step is _Step.GARNETS:
        buttons.insert(0, PASTE)
    menus = [seating.people_menu()] if step is _Step.ADD else []
    return SealedPost(text=text, rows=(*menus, tuple(buttons)))


def status_between_matches(episode: str, stuck: list[str], buttons: tuple[Button, ...]) -> SealedPost:
    """While the next match has to wait for a Death Match."""
    refresh = _button("Refresh", "status", _NO_MATCH, _NO_STAGE)
    check = _button("Check", "check", _NO_MATCH, _NO_STAGE)
    return SealedPost(text=lines(episode, *stuck), rows=((*buttons, refresh, check),))


def next_step(lobby: Lobby, ready: Readiness) -> str:
    return f"**Next:** {_step_due(lobby, ready).value}"


def _steps_done(lobby: Lobby, ready: Readiness) -> dict[_Step, bool]:
    only_rehearses = any(player.account is None for player in lobby.players)
    return {
        _Step.SETUP: ready.has_channels,
        _Step.ADD: len(lobby.players) in PLAYERS,
        _Step.GARNETS: ready.has_garnets or only_rehearses or not ready.is_first_match,
        _Step.START: False,
    }


def _step_due(lobby: Lobby, ready: Readiness) -> _Step:
    waiting = [step for step, is_done in _steps_done(lobby, ready).items() if not is_done]
    return waiting[0]


def _checklist(lobby: Lobby, ready: Readiness) -> str:
    return " · ".join(f"{_tick(is_done)} {step.name.lower()}" for step, is_done in _steps_done(lobby, ready).items())


def status(view: HostView, stage: str, stuck: list[str]) -> SealedPost:
    trouble = stuck or ["Nothing is stuck."]
    steps = {**_next_steps(view), "Refresh": "status", "Check": "check"}
    buttons = tuple(_button(label, step, view.public.id, stage) for label, step in steps.items())
    return SealedPost(text=lines(*_progress(view), *trouble), rows=(buttons,))


def _progress(view: HostView) -> Iterator[str | None]:
    public = view.public
    yield f"## Round {public.round}" if public.phase.is_sealed else "## The finale"
    yield clock(public)
    yield end_warning(public)
    if public.phase is Phase.BIDDING:
        yield from _bidders(view)
    yield from review(view)
    yield from conversation.unanswered(view)
    if public.phase is Phase.VOTING:
        yield from _voters(view)
    if public.phase is Phase.DECIDING:
        yield f"Tied: {public.names(public.candidates)}. `/host decide` picks one."
    if view.sealed is None:
        yield "-# You hold a seat, so sealed bids, offers and reviews are hidden from you."


def review(view: HostView) -> Iterator[str]:
    public = view.public
    sealed = view.sealed
    if sealed is None:
        return
    if sealed.outcome:
        yield f"### Round {public.round}, for your review"
        yield from reveal.spending(public, sealed.outcome)
        if sealed.outcome.is_final:
            yield from finale.summary(public, public.if_ended(sealed.outcome))
    elif sealed.result and public.phase is Phase.FINALE:
        yield from finale.summary(public, sealed.result)


def _button(label: str, step: str, match: int, stage: object) -> Button:
    return Button(
        label=label,
        id=control("host", step, match, stage),
        style="secondary" if step in _STEPS_THAT_ONLY_LOOK else "primary",
    )


def _next_steps(view: HostView) -> dict[str, str]:
    """Steps by their buttons' labels."""
    public = view.public
    if public.phase.is_timed:
        if public.paused:
            return {"Close now": "close", "Resume": "resume"}
        if public.deadline:
            return {"Close now": "close", "Extend": "extend", "Pause": "pause"}
        return {"Close now": "close", "Pause": "pause"}
    if public.phase is Phase.DECIDING:
        return {"Draw lots": "draw"}
    if public.round == public.last.final_round:
        has_yet_to_start = public.phase is not Phase.FINALE or public.next_step is None
        rest = "Run it at its pace" if public.settings.finale_pace and has_yet_to_start else "Reveal it all"
        return {"Reveal the next step": "step", rest: "reveal"}
    return {"Reveal": "reveal"}


def _bidders(view: HostView) -> Iterator[str]:
    yield f"**{len(view.have_bid)} of {len(view.public.players)} have bid**"
    for seat in view.public.seats:
        facts = [view.public.name(seat)]
        if view.sealed:
            facts += _sealed_facts(view.sealed, seat)
        if seat in view.done:
            facts.append("done")
        yield f"{_tick(seat in view.have_bid)} {' · '.join(facts)}"


def _sealed_facts(sealed: Sealed, seat: int) -> Iterator[str]:
    slips = sealed.slips[seat]
    for number, slip in enumerate(slips, 1):
        yield f"{number}: {slip_text(slip)}" if len(slips) > 1 else slip_text(slip)
    offers = [offer for offer in sealed.offers if offer.seat == seat]
    for offer in offers[-_MOST_OFFERS:]:
        yield f"❓ unanswered offer {slip_text(offer.slips[0])}"


def _tick(has_acted: bool) -> str:
    return "✅" if has_acted else "⏳"


def _voters(view: HostView) -> Iterator[str]:
    public = view.public
    assert public.result
    yield f"**The vote is between {public.names(public.candidates)}**"
    if view.sealed is None:
        return
    for seat in public.result.tokens:
        yield f"{_tick(seat in view.have_voted)} {public.name(seat)}"


def close_question(view: PublicView, yet_to_bid: list[int], *, just_opened: bool) -> SealedPost:
    what = "The ballot" if view.phase is Phase.VOTING else f"Round {view.round}"
    text = [f"⚠️ **{what} has only just opened.** Did you mean the one before?"] if just_opened else []
    if view.phase is Phase.VOTING:
        text.append("Not every token holder has voted. Closing now counts only the votes so far.")
    elif yet_to_bid:
        loss = count(view.settings.round_minimum, "spark")
        text.append(f"Not bid yet: {view.names(yet_to_bid)}. Closing now makes each of them discard up to {loss}.")
    return SealedPost(text=lines(*text, f"Confirm to close {what.lower()} now."))


def stand_in_failed(view: PublicView, seat: int, instead: str) -> Post:
    text = f"⚠️ {view.name(seat)} failed to choose, so it {instead}. The match goes on. Tell whoever runs the bot."
    return Post(to=HOST_LOG, text=text)
