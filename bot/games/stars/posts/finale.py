"""The result, step by step, with a proof for each condition."""

from collections.abc import Iterator

from bot.audience import ANNOUNCEMENTS
from bot.games.stars.posts import elimination, scenes
from bot.games.stars.posts.phrases import TITLES, amount, levels, unescaped_names
from bot.games.stars.rules.events import Step
from bot.games.stars.rules.scoring import CONDITIONS, Condition, Result, under_other_rulings
from bot.games.stars.rules.settings import HOUSE_RULINGS
from bot.games.stars.views import PublicView
from bot.post import Post
from bot.text import count, lines, listed, plain


def step(view: PublicView, result: Result, shown: Step) -> Iterator[Post]:
    """Each tells its own part and nothing of the next."""
    match shown:
        case "ownership" | "constellations":
            return
        case "tokens":
            yield Post(to=ANNOUNCEMENTS, text=lines(*_tokens(view, result)))
        case "candidate":
            yield from elimination.candidate(view, result)
        case _:
            yield _condition(view, result, shown)


def verdict(view: PublicView, result: Result, condition: Condition) -> str:
    leaders = result.leaders[condition]
    if not leaders:
        return "Nobody scored, so nobody wins it."
    best = plain(amount(view.sky, result, leaders[0], condition))
    if len(leaders) == 1:
        return f"🏆 **{view.name(leaders[0])}** wins with {best}."
    paid = ", but each earns the garnets" if view.settings.ties_earn_garnets else ""
    return f"⚖️ {view.names(leaders)} tie with {best}, so nobody wins it{paid}."


def _condition(view: PublicView, result: Result, condition: Condition) -> Post:
    leaders = result.leaders[condition]
    proven = leaders[: scenes.MOST_PROOFS]
    evidence = [f"-# {view.name(seat)}: {scenes.evidence(view.sky, result, condition, seat)}" for seat in proven]
    proofs = [scenes.proof(view, result, condition, seat) for seat in proven]
    heading = f"## {TITLES[condition]}"
    text = lines(heading, *_runners_up(view, result, condition), verdict(view, result, condition), *evidence)
    return Post(to=ANNOUNCEMENTS, text=text).with_pictures(proofs)


def _runners_up(view: PublicView, result: Result, condition: Condition) -> Iterator[str]:
    """From last place up, so that the winner is read last."""
    leaders = result.leaders[condition]
    behind = [seat for seat in view.seats if leaders and seat not in leaders]
    for seats in levels(behind, lambda seat: result.measures[seat].of(condition)):
        yield f"- {plain(amount(view.sky, result, seats[0], condition))} · {view.names(seats)}"


def _tokens(view: PublicView, result: Result) -> Iterator[str]:
    yield "## Tokens of Life"
    for seat in result.tokens:
        won = [TITLES[condition].lower() for condition in CONDITIONS if result.winner(condition) == seat]
        yield f"🛡️ **{view.name(seat)}**, for {listed(won)}"
    if not result.tokens:
        yield "Nobody won one."


def verdicts(view: PublicView, result: Result) -> list[str]:
    return [f"- {TITLES[condition]}: {verdict(view, result, condition)}" for condition in CONDITIONS]


def summary(view: PublicView, result: Result) -> list[str]:
    """The result in a few lines, for a host's review."""
    return [
        *verdicts(view, result),
        f"- Fewest connections without a token: {view.names(result.candidates) or 'nobody'}",
        *(f"⚠️ {plain(note)}" for note in other_rulings(view, result)),
    ]


def other_rulings(view: PublicView, result: Result) -> Iterator[str]:
    """Where another house ruling would have mattered, as plain text."""
    for ruling, other in under_other_rulings(view.sky, view.settings, result).items():
        other_way = not getattr(view.settings, ruling)
        meaning = HOUSE_RULINGS[ruling][other_way].lower()
        changes = "; ".join(_differences(view, result, other))
        yield f"Under the other ruling ({meaning}): {changes}."


def _differences(view: PublicView, result: Result, other: Result) -> Iterator[str]:
    if other.tokens != result.tokens:
        yield f"tokens would go to {unescaped_names(view, other.tokens)}"
    if other.candidates != result.candidates:
        yield f"{unescaped_names(view, other.candidates)} would be up for elimination"
    for player, old, new in zip(view.players, result.garnets, other.garnets, strict=True):
        if old != new:
            yield f"{player.short_name} would earn {count(new, 'garnet')}, not {old}"
