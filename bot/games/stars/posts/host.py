"""What a host sees of a match."""

from collections.abc import Iterator

from bot.audience import HOST_LOG
from bot.games.stars.posts import finale, opening, reserves, reveal
from bot.games.stars.posts.phrases import clock, end_warning, slip_text
from bot.games.stars.rules.lobby import Lobby
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import Settings, as_changed
from bot.games.stars.views import HostView, PublicView, Sealed
from bot.main_match import CHECK, REFRESH, NextMatch
from bot.post import Button, Post, SealedPost, control
from bot.text import count, lines, listed, plain

_MOST_OFFERS = 3
"""Of one seat's unanswered offers, only the latest are listed."""
_NO_MATCH = 0
_NO_STAGE = 0
_HOW_TO_HIDE = (
    "-# Only hosts see these until a match or a rehearsal starts. To keep the game's name secret too, an admin can "
    "rename my category, and under Server Settings → Integrations hide `/host`, and `/stars` until its day."
)


def next_match(lobby: Lobby) -> NextMatch:
    sky = plain(lobby.sky.name) if lobby.sky else "the standard one"
    return NextMatch(
        prepared=lines(
            "### Prepared: When Stars Align",
            f"Map: {sky}",
            opening.settings(lobby.settings),
            _HOW_TO_HIDE,
        ),
        start=_button("Start the match", "start", _NO_MATCH, _NO_STAGE),
    )


def saved(match: str, old: Settings, new: Settings) -> str:
    """With just the rules that now read otherwise."""
    rules = [line for line in _rules(new) if line not in _rules(old)]
    return lines(f"Saved for {match}: {as_changed(new, old) or 'it was so already'}.", *rules)


def _rules(settings: Settings) -> list[str]:
    return lines(opening.rules(settings), opening.settings(settings)).splitlines()


def status(view: HostView, stage: str, stuck: list[str]) -> SealedPost:
    trouble = stuck or ["Nothing is stuck."]
    buttons = [_button(label, step, view.public.id, stage) for label, step in _next_steps(view).items()]
    return SealedPost(text=lines(*_progress(view), *trouble), rows=((*buttons, REFRESH, CHECK),))


def _progress(view: HostView) -> Iterator[str | None]:
    public = view.public
    yield f"## Round {public.round}" if public.phase.is_sealed else "## The finale"
    yield clock(public)
    yield end_warning(public)
    if public.phase is Phase.BIDDING:
        yield from _bidders(view)
    yield from review(view)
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
    return Button(label=label, id=control("host", step, match, stage), style="primary")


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
        if rounds := view.reserved_rounds.get(seat):
            facts.append(f"has a reserve slip for {listed(map(reserves.for_round, rounds))}")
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
    text = []
    if just_opened:
        doubt = " Did you mean the one before?" if view.last.round else ""
        text.append(f"⚠️ **{what} has only just opened.**{doubt}")
    if view.phase is Phase.VOTING:
        text.append("Not every token holder has voted. Closing now counts only the votes so far.")
    elif yet_to_bid:
        loss = count(view.settings.round_minimum, "spark")
        text.append(f"Not bid yet: {view.names(yet_to_bid)}. Closing now makes each of them discard up to {loss}.")
    return SealedPost(text=lines(*text, f"Confirm to close {what.lower()} now."))


def stand_in_failed(view: PublicView, seat: int, instead: str) -> Post:
    text = f"⚠️ {view.name(seat)} failed to choose, so it {instead}. The match goes on. Tell whoever runs the bot."
    return Post(to=HOST_LOG, text=text)
