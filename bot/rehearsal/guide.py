"""The goal and the next thing to do, which a host would otherwise tell a newcomer."""

from dataclasses import dataclass, field

from bot.cogs.season.loading import season_of
from bot.games.saturn.game import SATURN
from bot.games.stars import visibility
from bot.games.stars.drafts import Draft
from bot.games.stars.posts.phrases import example_slip
from bot.games.stars.rules.bids import Allowance
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.hosting import Action
from bot.post import control
from bot.rehearsal.guest import Guest, Order
from bot.season import challenge
from bot.season.episode import Stage
from bot.text import listed

GOALS = {
    "stars": "Win stars in sealed auctions, and join them into constellations to earn a Token of Life.",
    "saturn": "Outscore a stand-in by placing balls on three balanced rings, without tipping them over.",
}
_PLACE = "Tap a size, a hole and Place."
_CHOICES = {
    Stage.PICKING: "You are the elimination candidate. Tap the name of your opponent.",
    Stage.ORDERING: "You were picked for the Death Match. Choose who begins.",
}
_VOTE = {"Vote": Order(do="say", text="/vote")}
_AGAIN = {"Play again": Order(do="again")}


@dataclass(frozen=True)
class Step:
    text: str
    offers: dict[str, Order] = field(default_factory=dict)
    """The page's own buttons, by label."""
    game: str = "stars"
    """Whose name and rules the header has."""


async def next_step(guest: Guest) -> Step:
    if guest.game == "saturn":
        return await _at_the_tables(guest, Step("The game is over.", _AGAIN, "saturn"))
    match = await guest.world.match()
    seat = match.seat_of(guest.member.id)
    if match.phase is Phase.BIDDING:
        return await _bidding(guest, match, seat)
    why = _why_rounds_passed(match, seat)
    if _must_vote(match, seat):
        return Step(f"{why}You hold a token, so vote for the elimination candidate.", _VOTE)
    if match.phase is not Phase.FINISHED:
        return Step(f"{why}Right now {match.phase.value}.")
    return await _after_match(guest, why)


async def _at_the_tables(guest: Guest, otherwise: Step) -> Step:
    live = await guest.world.bot.hosting.live(guest.world.guild.id)
    if any(hosted.game is SATURN and hosted.state.players for hosted in live):
        return Step(_PLACE, game="saturn")
    return otherwise


async def _bidding(guest: Guest, match: Match, seat: int) -> Step:
    world = guest.world
    moment = await world.bot.hosting.moment(world.guild.id, Action(0, guest.member.id, world.env.now()))
    allowance = match.allowance(seat, moment)
    offers = {}
    if allowance.for_new_slip().can_bid:
        offers["Bid"] = Order(do="say", text="/bid")
    if allowance.can_buy:
        offers["Buy"] = Order(do="say", text="/buy")
    offers[f"Finish round {match.round}"] = _finish(guest, match)
    return Step(_advice(allowance, _unplaced(guest, match)), offers)


def _advice(allowance: Allowance, waiting: str) -> str:
    if waiting:
        return f"Not placed yet: {waiting}. Tap Place under its post."
    if not allowance.sparks:
        return "You have no sparks, so rounds pass without you. This one waits, because it sells sparks."
    if not allowance.placed.bids:
        example = example_slip(allowance.sky, allowance.settings, allowance.sparks)
        return f"Tap Bid, or type bid {example}."
    return "Your bid is in. Finish to see the reveal."


def _unplaced(guest: Guest, match: Match) -> str:
    offers = visibility.for_seat(match, match.seat_of(guest.member.id)).offers
    return listed([*(str(offer.slips[0]) for offer in offers), *drafts(guest, match)])


def drafts(guest: Guest, match: Match) -> list[str]:
    """This round's. Only their Place buttons hold them, so the bot knows nothing of them."""
    slips = []
    for button in guest.buttons():
        if button.control.startswith("built:"):
            _, _, token, round, packed, _ = button.control.split(":")
            if int(round) == match.round:
                slips.append(Draft.read(token, match.round, packed).slip)
    return [str(slip) for slip in slips if slip]


def _finish(guest: Guest, match: Match) -> Order:
    """It never accepts a loss. A post's own button names its round, so the bot need not ask which is meant."""
    for button in reversed(guest.buttons()):
        if button.control == control("done", match.start.id, match.round):
            return button
    return Order(do="say", text="/done")


def _must_vote(match: Match, seat: int) -> bool:
    if match.phase is not Phase.VOTING or match.result is None:
        return False
    return seat in match.result.tokens and seat not in match.votes


def _why_rounds_passed(match: Match, seat: int) -> str:
    if match.last.sparks[seat]:
        return ""
    return "You have no sparks, so any rounds that were left passed without you. "


async def _after_match(guest: Guest, why: str) -> Step:
    season = await season_of(guest.world.bot, guest.world.guild.id)
    episode = season.latest
    assert episode
    if episode.stage is Stage.RESULT and episode.candidate and challenge.choices(season, episode, episode.candidate):
        offers = {"On to the Death Match": Order(do="go_on"), **_AGAIN}
        return Step(f"{why}The Main Match is over. Its result is at the end.", offers)
    if episode.chooser and episode.chooser.account == guest.member.id:
        return Step(_CHOICES[episode.stage], game="saturn")
    last_game = "saturn" if episode.death_match else "stars"
    return await _at_the_tables(guest, Step("The episode is over.", _AGAIN, last_game))
