"""The rules, and the posts that open a match."""

from collections.abc import Iterator, Sequence

from bot import confessionals
from bot.audience import ANNOUNCEMENTS, size_channel
from bot.confessionals import DECLINE, PRIVACY
from bot.games.stars.posts import lesson, rulebook, scenes, turn
from bot.games.stars.posts.addresses import to_seats
from bot.games.stars.posts.phrases import clock, example_slip, stars
from bot.games.stars.rules.events import Substituted
from bot.games.stars.rules.settings import HOUSE_RULINGS, Settings
from bot.games.stars.rules.star_map import SIZES, StarMap
from bot.games.stars.views import PublicView
from bot.players import introduced
from bot.post import Button, Post, SealedPost, control
from bot.text import count, lines, listed, plain


def rules(rules: Settings) -> str:
    """The house rulings are posted with the settings."""
    return lines(
        "# When Stars Align",
        "-# A Main Match designed by Zero",
        "Win stars in sealed auctions, and join them into constellations.",
        *(lines(heading, rulebook.quoted(rules, names)) for heading, names in rulebook.SECTIONS.items()),
    )


def settings(rules: Settings) -> str:
    rulings = [f"- {meanings[getattr(rules, name)]}" for name, meanings in HOUSE_RULINGS.items()]
    return lines(
        "### This match's settings",
        f"- Rounds close {_closing(rules)}",
        *rulings,
        "- A host reviews each round before its reveal" if rules.review_rounds else None,
        "- A host reviews the finale before its reveal" if rules.review_finale else None,
        f"- The finale's steps come {count(rules.finale_pace, 'second')} apart" if rules.finale_pace else None,
        None if rules.reserve_slips else "- No slip can be left for a later round",
        None if rules.reminders else "- No reminders are sent",
        None if rules.aids else "- No aids: until the finale, you are told only bids, stakes and sparks",
    )


def _closing(rules: Settings) -> str:
    if not rules.close_when_done:
        return str(rules.schedule)
    when_done = "once everyone has said `/done`"
    has_deadlines = rules.schedule.seconds or rules.schedule.daily is not None
    return f"{rules.schedule}, or {when_done}" if has_deadlines else when_done


def reach(sky: StarMap, star: str) -> str:
    return f"**{star}** reaches {listed(sky.stars[star].reach) or 'no other star'}"


def map_facts(sky: StarMap) -> str:
    sizes = (f"Size {size}: {' '.join(sky.of_size(size))}" for size in SIZES if sky.of_size(size))
    return lines(f"### The map: {plain(sky.name)}", *sizes)


def started(view: PublicView, balances: Sequence[int | None] = ()) -> Iterator[Post]:
    yield Post(to=ANNOUNCEMENTS, text=rules(view.settings), picture=lesson.picture(view.sky))
    yield _introduction(view, balances)
    for size in SIZES:
        yield _stars_of_size(view.sky, size)
    yield confessionals.opening(view.players)
    for seat in view.seats:
        yield from welcome(view, seat)


def _introduction(view: PublicView, balances: Sequence[int | None]) -> Post:
    text = lines(
        settings(view.settings),
        "- This is a rehearsal, so the season's garnets are not touched" if view.rehearsal else None,
        "### Players",
        introduced(view.players),
        _garnets(view, balances),
        "-# Each size's channel lists its stars' reach.",
        f"**{clock(view)}**",
    )
    return Post(to=ANNOUNCEMENTS, text=text, picture=scenes.bare_map(view.sky))


def _garnets(view: PublicView, balances: Sequence[int | None]) -> str | None:
    held = {seat: balance for seat, balance in enumerate(balances) if balance is not None}
    if not held:
        return None
    richest_first = sorted(held, key=lambda seat: -held[seat])
    return "💎 **Garnets** · " + " · ".join(f"{view.name(seat)} {held[seat]}" for seat in richest_first)


def _stars_of_size(sky: StarMap, size: int) -> Post:
    listing = [f"**{star}**: {stars(sky.stars[star].reach)}" for star in sky.of_size(size)] or ["This map has none."]
    text = lines(f"## Size {size} stars, and their reach", *listing)
    return Post(to=size_channel(size), text=text)


def welcome(view: PublicView, seat: int) -> Iterator[SealedPost]:
    rules = view.settings
    example = example_slip(view.sky, rules, view.last.sparks[seat])
    text = lines(
        "## Your confessional",
        f"You are playing When Stars Align in **{plain(view.server_name)}**, "
        f"with {count(view.last.sparks[seat], 'spark')}.",
        f"- Send bids here, like `bid {example}`, or tap Bid. A bid counts once you have its receipt.",
        f"- Each round, bid {rules.round_minimum} to {rules.round_maximum} sparks on up to "
        f"{count(rules.stars_per_round, 'star')}, at most {rules.star_maximum} a star. "
        f"{HOUSE_RULINGS['replace_slips'][rules.replace_slips]}.",
        "- The rest is your diary. **Bids and diary are copied to the hosts** who aren't playing.",
        confessionals.DIARIES_ARE_SHARED if view.shares_diaries else None,
        "- To reach a host, start with `hosts`. For more, send `help`.",
        clock(view),
    )
    picture = scenes.costs(view, seat) if view.last.round and view.phase.is_sealed else None
    yield from to_seats(view, [seat], SealedPost(text=text, picture=picture, rows=turn.buttons(view)))


def substituted(view: PublicView, event: Substituted) -> Iterator[SealedPost]:
    """A substitute's welcome, which is the first that they hear from the bot."""
    who = f"**{plain(event.by.name)}** gave you a seat in a match that is under way."
    button = Button(label=DECLINE, id=control("decline-match", view.id, event.player.account))
    for post in welcome(view, event.seat):
        text = lines(who, post.text, PRIVACY)
        yield SealedPost(to=post.to, text=text, picture=post.picture, rows=(*post.rows, (button,)))
