"""Carrying out a host's order for the season or for whatever is running, and asking first where it needs an answer."""

from functools import partial
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.audience import HOST_LOG
from bot.chat import access, guard, questions
from bot.chat.core import Handler, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import action_of
from bot.chat.whereabouts import NO_MATCH
from bot.cogs.season import transaction, venue
from bot.cogs.season.loading import death_match_of, season_of
from bot.cogs.season.transaction import Rule
from bot.game import Decision, Moment, Refusal
from bot.hosting import Action, Change, Hosted
from bot.main_match import NEXT, Order
from bot.post import Button, Menu, Post, control
from bot.season import challenge, choosing, elimination, final, mending, orders, refereeing, results
from bot.season.challenge import Challenge
from bot.season.episode import Stage
from bot.season.events import Challenged, GameBegan, Picked
from bot.season.overview import Season
from bot.text import lines, plain

_ORDERS: TypeAdapter[orders.Order] = TypeAdapter(orders.StoredOrder)
_MOVED_ON = "The season has moved on since then, so nothing was changed. Look at `/season standings`, and try again."
_WHERE = "Where is the Death Match played? Choose a channel for Saturn. `/season settings` can remember one."
_CLOCK_NEWS = {"pause": "⏸️ {} paused the {}'s clock.", "resume": "▶️ {} started the {}'s clock again."}


async def as_host(interaction: Interaction, rule: Rule, action: Action | None = None) -> Post:
    """What the host log is told is also the host's answer."""
    await guard.check_host_may_look(interaction)
    server = access.guild_of(interaction).id
    host = interaction.user.display_name

    def refereed(season: Season, moment: Moment) -> Decision:
        decision = rule(season, moment)
        return [*decision, *refereeing.notices(season, moment, decision, host)]

    said = await transaction.act(interaction.client, server, action or action_of(interaction), refereed, by=host)
    logged = [post.text for post in said if post.to == HOST_LOG]
    return Post(text=lines("✅ Done.", *logged), rows=((NEXT,),))


async def now(interaction: Interaction) -> tuple[Season, Moment]:
    """As a host may see them. Anybody else is refused."""
    await access.check_host(interaction)
    await guard.check_host_may_look(interaction)
    server = access.guild_of(interaction).id
    season = await season_of(interaction.client, server)
    return season, await interaction.client.hosting.moment(server, action_of(interaction))


async def preview(interaction: Interaction, order: orders.Order) -> Reply:
    season, moment = await now(interaction)
    text = orders.preview(season, moment, order)
    data = {"order": order.model_dump(mode="json"), "text": text, "length": season.record.length}
    return await questions.preview(interaction, Post(text=text), "season.confirm", data)


async def _confirm(interaction: Interaction, question: str) -> Reply:
    action, data = await questions.confirmed(interaction, question, "season.confirm")
    order = _ORDERS.validate_python(data["order"])

    def as_previewed(season: Season, moment: Moment) -> Decision:
        if season.record.length != data["length"] or orders.preview(season, moment, order) != data["text"]:
            raise Refusal(_MOVED_ON)
        return order.decide(season, moment)

    return await as_host(interaction, as_previewed, action)


async def start_challenge(interaction: Interaction, order: Challenge) -> Reply:
    season, moment = await now(interaction)
    if order.draw:  # lots fall the same way until something is saved, so they must not fall on somebody who has left
        accounts = {player.account for player in season.roster if player.account}
        present = {member.id for member in await access.members(access.guild_of(interaction), sorted(accounts))}
        order = order.model_copy(update={"absent": tuple(accounts - present)})
    try:
        (step,) = order.decide(season, moment)
    except challenge.NoChannel:
        return await _ask_where(interaction, order, season)
    assert isinstance(step, Challenged | Picked | GameBegan)
    warning = await _check_venue(interaction, step)
    if orders.leaves_a_main_match_behind(season, step.episode):
        return await preview(interaction, order)
    done = await as_host(interaction, order.decide)
    return done.with_text(lines(done.text, warning))


async def _check_venue(interaction: Interaction, step: Challenged | Picked | GameBegan) -> str | None:
    """Somebody who only might be picked gets a warning, as a host may open the channel to them later."""
    if step.channel is None:
        return None
    trouble = partial(venue.trouble, interaction.client, access.guild_of(interaction).id, step.channel)
    fault = await trouble(mending.players_of(step))
    if fault:
        raise Refusal(f"The Death Match can't be played there. {fault} Mend that, or give another `channel`.")
    risk = await trouble(step.choices) if isinstance(step, Challenged) else None
    return f"⚠️ {risk} Whoever is picked will need to." if risk else None


async def _ask_where(interaction: Interaction, order: Challenge, season: Season) -> Post:
    server = access.guild_of(interaction).id
    action = action_of(interaction)
    waiting = {"handler": "season.where", "order": order.model_dump(mode="json"), "at": _point(season)}
    await interaction.client.hosting.change(server, action, Change(statements=questions.store(action, server, waiting)))
    answer = control("season.where", action.id, "elsewhere")
    menu = Menu(prompt="A channel for Saturn", id=control("season.where", action.id, 0), options={}, of_channels=True)
    if season.final:
        return Post(text="Choose a channel for this game of the final.", rows=(menu,))
    return Post(text=_WHERE, rows=(menu, (Button(label="Outside the bot", id=answer),)))


def _point(season: Season) -> list[Any]:
    """Names the point that a season has reached."""
    return [season.number, len(season.episodes), len(season.record.steps)]


async def _where(interaction: Interaction, question: str, place: str) -> Reply:
    _, waiting = await questions.confirmed(interaction, question, "season.where")
    season, _ = await now(interaction)
    if _point(season) != waiting["at"]:
        raise Refusal(_MOVED_ON)
    where = {"elsewhere": True} if place == "elsewhere" else {"channel": access.number(place)}
    return await start_challenge(interaction, Challenge.model_validate({**waiting["order"], **where}))


async def _from_the_panel(interaction: Interaction, episode: str, step: str, name: str = "") -> Reply:
    """`name` comes from one of its menus of players."""
    season, _ = await now(interaction)
    latest = season.latest
    if latest is None or latest.id != access.number(episode) or latest.stage is Stage.OVER:
        raise Refusal(_MOVED_ON)
    match step:
        case "token":
            return await as_host(interaction, partial(challenge.give_token, name=name))
        case "ask" | "draw" if not latest.opponent:
            return await start_challenge(interaction, Challenge(id=interaction.id, draw=step == "draw"))
        case "opponent" if latest.candidate and not latest.opponent:
            order = Challenge(id=interaction.id, candidate=latest.candidate.name, opponent=name)
            return await start_challenge(interaction, order)
        case "winner":
            return await record(interaction, name)
        case "loser":
            return await preview(interaction, elimination.Eliminate(id=interaction.id, name=name))
    raise Refusal(_MOVED_ON)


async def record(interaction: Interaction, winners: str, candidate: str = "", garnets: str = "") -> Reply:
    order = results.Record(id=interaction.id, winners=winners, candidate=candidate, garnets=garnets)
    return await preview(interaction, order)


async def _final(interaction: Interaction, games: str) -> Reply:
    return await preview(interaction, final.Final(id=interaction.id, games=access.number(games)))


async def latest_main_match(interaction: Interaction) -> Hosted[Any]:
    hosted = await interaction.client.hosting.latest_main_match(access.guild_of(interaction).id)
    if hosted is None:
        raise Refusal(NO_MATCH)
    return hosted


async def give(interaction: Interaction, order: Order) -> Reply:
    hosted = await latest_main_match(interaction)
    return await interaction.client.main_matches[hosted.game.name].obey(interaction, hosted, order)


async def set_clock(interaction: Interaction, verb: Literal["pause", "resume"], why: str | None = None) -> Reply:
    server = access.guild_of(interaction).id
    table = await death_match_of(interaction.client, server)
    if table:
        return await _set_tables_clock(interaction, table, verb, why)
    if (await season_of(interaction.client, server)).record.under_way:
        return await as_host(interaction, choosing.pause if verb == "pause" else choosing.resume)
    return await give(interaction, Order(verb, why))


async def _clock_button(interaction: Interaction, verb: str) -> Reply:
    await access.check_host(interaction)
    return await set_clock(interaction, "pause" if verb == "pause" else "resume")


async def _set_tables_clock(interaction: Interaction, hosted: Hosted[Any], verb: str, why: str | None) -> Reply:
    bot = interaction.client
    played = bot.table_games[hosted.game.name]
    decide = played.pause if verb == "pause" else played.resume
    trouble = await venue.trouble_now(bot, hosted.server) if verb == "resume" else None
    if trouble:
        raise Refusal(f"{trouble} Mend that first, or they would lose on time. `/season undo` closes the table.")
    game = "final" if (await season_of(bot, hosted.server)).final else "Death Match"
    text = lines(
        _CLOCK_NEWS[verb].format(plain(interaction.user.display_name), game),
        f"-# Reason: {plain(why)}" if why else None,
    )

    def told(table: Any, moment: Moment) -> Decision:
        return [*decide(table, moment), Post(text=text), Post(to=HOST_LOG, text=text)]

    return await bot.hosting.act(hosted, action_of(interaction), told)


RESULT_FORM = Form(
    "The Main Match's result",
    (
        Field("winners", "Who wins a Token of Life?", "Alpha, Bravo", longest=1000, is_needed=False),
        Field("candidate", "Who is the elimination candidate?", "Charlie", is_needed=False),
        Field("garnets", "Garnets won or lost", "Alpha +3, Bravo -1", longest=2000, is_long=True, is_needed=False),
    ),
)
HANDLERS: dict[str, Handler] = {
    "season.challenge": _from_the_panel,
    "season.clock": _clock_button,
    "season.confirm": _confirm,
    "season.where": _where,
    "season.name": _from_the_panel,
    "season.result": record,
    "season.final": _final,
    "season.undo": partial(preview, order=mending.Undo()),
}
