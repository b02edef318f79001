"""Which picture goes with which post, and its alt text."""

from collections.abc import Sequence

from bot.canvas import drawn_name
from bot.games.stars.pictures.scene import LARGE, SMALL, Scene, Standing, labels
from bot.games.stars.posts import alt_text, story
from bot.games.stars.posts.phrases import TITLES, amount, stars
from bot.games.stars.rules.ownership import Stakes
from bot.games.stars.rules.rounds import Reveal
from bot.games.stars.rules.scoring import Condition, Measures, Result
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.views import PublicView
from bot.post import Picture
from bot.text import count, listed

MOST_PROOFS = 3
"""For one condition, where many are tied."""
_MOST_FRAMES = 40
_OWNERS_KEY = "Each star's ring shows its owners"


def bare_map(sky: StarMap, ringed: Sequence[str] = ()) -> Picture:
    scene = Scene(sky=sky, title=sky.name, ringed=tuple(ringed), pixels=LARGE)
    return scene.picture("map", alt_text.of_map(sky, scene.ringed))


def owners(view: PublicView, ringed: Sequence[str] = ()) -> Picture:
    last = view.last
    has_no_owners_yet = not last.round and view.result is None
    if has_no_owners_yet or not view.has_aids:
        return bare_map(view.sky, ringed)
    shows_changes = len(view.reveals) > 1 and not ringed  # their white rims would hide a ringed star
    scene = Scene(
        sky=view.sky,
        title=_sky_title(last),
        subtitle=_OWNERS_KEY,
        remark=_rounds_left(view),
        names=_names(view),
        owners=last.owners,
        before=view.reveals[-2].owners if shows_changes else None,
        new_ties=tuple(star for star, _ in story.new_ties(view, last.round, view.sky.stars)) if shows_changes else (),
        sparks=view.result.sparks if view.result else last.sparks,
        standing=_standing(view),
        ringed=tuple(ringed),
        pixels=LARGE,
    )
    return scene.picture(f"round-{last.round}", alt_text.of_owners(view, scene))


def _has_rounds_to_come(view: PublicView) -> bool:
    return view.phase.is_sealed and not view.last.is_final


def _standing(view: PublicView) -> Standing | None:
    """Once the bidding is over, it is for the finale to tell."""
    if not _has_rounds_to_come(view):
        return None
    result = view.if_ended(view.last)
    return Standing(leaders=result.leaders, tokens=result.tokens, candidates=result.candidates)


def _rounds_left(view: PublicView) -> str:
    final = view.last.final_round
    if final is None or not _has_rounds_to_come(view):
        return ""
    return f"{count(final - view.last.round, 'round')} to go"


def _sky_title(reveal: Reveal) -> str:
    if reveal.is_final:
        return "The final sky"
    if reveal.round:
        return f"The sky after round {reveal.round}"
    return "The sky"


def film(view: PublicView) -> Picture:
    stride = max(1, len(view.reveals) // _MOST_FRAMES)
    newest_first = view.reveals[::-stride]  # counted from the end, so that the last reveal is never skipped
    frames = tuple((_frame_title(reveal), reveal.owners) for reveal in reversed(newest_first))
    scene = Scene(sky=view.sky, title="", subtitle=_OWNERS_KEY, names=_names(view), frames=frames, pixels=SMALL)
    rounds = count(view.last.round, "round")
    alt = f"An animation of each player's constellation as the stars change owners over {rounds}, up to the last sky."
    return scene.picture("the-match", alt)


def _frame_title(reveal: Reveal) -> str:
    return f"After round {reveal.round}" if reveal.round else "Before round 1"


def constellation(view: PublicView, seat: int, owned: Sequence[str], subtitle: str) -> Picture:
    """It counts nothing, because a count of connections would give the candidate away."""
    scene = Scene(sky=view.sky, title=_label(view, seat), subtitle=subtitle, seat=seat, lit=tuple(owned), pixels=SMALL)
    alt = f"{view.players[seat].short_name}'s stars ({stars(owned)}), with the links between them."
    return scene.picture(f"constellation-{seat + 1}", alt)


def costs(view: PublicView, seat: int) -> Picture | None:
    """A seat's stars, and what each of the rest would cost it."""
    if not view.has_aids:
        return None
    player = view.players[seat]
    scene = _priced(view, seat, view.last.stakes, f"{_label(view, seat)}, after round {view.last.round}")
    alt = f"{player.name}'s stars ({stars(scene.lit)}). {alt_text.of_costs(scene.costs or {})}"
    return scene.picture(f"constellation-{seat + 1}", alt)


def drafted(view: PublicView, seat: int, stakes: Stakes, draft: dict[str, int]) -> Picture:
    """The same with a draft on it, which `stakes` already counts."""
    if not view.has_aids:
        scene = Scene(sky=view.sky, title="Your slip, in white" if draft else "The map", draft=draft, pixels=SMALL)
        return scene.picture("slip", f"The map. In your slip: {stars(draft)}.")
    title = "Your slip, in white" if draft else f"Your stars in round {view.round}"
    scene = _priced(view, seat, stakes, title).model_copy(update={"draft": draft})
    alt = f"In your slip: {stars(draft)}. You would own: {stars(scene.lit)}. {alt_text.of_costs(scene.costs or {})}"
    return scene.picture("slip", alt)


def _priced(view: PublicView, seat: int, stakes: Stakes, title: str) -> Scene:
    needs = view.prices(stakes, seat)
    return Scene(
        sky=view.sky,
        title=title,
        subtitle="Under a star: the sparks it would cost you",
        seat=seat,
        lit=tuple(star for star, need in needs.items() if need <= 0),
        costs={star: need for star, need in needs.items() if need > 0},
        pixels=SMALL,
    )


def what_if(sky: StarMap, result: Result, seat: int) -> Picture:
    own = result.measures[seat]
    notes = []
    if own.ends:
        notes.append(f"Ruler: the distance, {amount(sky, result, seat, 'distance')}")
    if own.loop:
        notes.append("Shaded: the loop")
    subtitle = ". ".join(notes) or "No two of the stars are linked"
    scene = Scene(
        sky=sky,
        title="What if",
        subtitle=subtitle,
        seat=seat,
        lit=own.stars,
        ruler=own.ends,
        loop=own.loop,
        pixels=SMALL,
    )
    return scene.picture("what-if", f"The stars {stars(own.stars)} and their connections. {subtitle}.")


def proof(view: PublicView, result: Result, condition: Condition, seat: int) -> Picture:
    own = result.measures[seat]
    player = view.players[seat]
    title = f"{TITLES[condition]}: {amount(view.sky, result, seat, condition)}"
    subtitle = _label(view, seat)
    if len(result.leaders[condition]) > 1:
        subtitle += " (tied)"
    scene = Scene(sky=view.sky, title=title, subtitle=subtitle, seat=seat, lit=own.stars, pixels=LARGE)
    alt = f"{title}, by {player.short_name}. {evidence(view.sky, result, condition, seat)}"
    return proving(scene, own, condition).picture(f"{condition}-{seat + 1}", alt)


def proving(scene: Scene, own: Measures, condition: Condition) -> Scene:
    lone_star = own.constellation if own.largest == 1 else ()  # any other constellation's links show it
    marks = {
        "largest": {"joined": own.constellation, "ringed": lone_star},
        "path": {"trail": own.route, "ringed": own.route[:1] + own.route[-1:]},
        "distance": {"ruler": own.ends, "ringed": own.ends},
        "enclosed": {"loop": own.loop, "ringed": own.inside},
    }
    return scene.model_copy(update=marks[condition])


def evidence(sky: StarMap, result: Result, condition: Condition, seat: int) -> str:
    """What a proof's picture shows, in words."""
    own = result.measures[seat]
    if condition == "largest":
        return f"The constellation is {stars(own.constellation)}."
    if condition == "path":
        return f"The shortest way from {own.route[0]} to {own.route[-1]} is {'–'.join(own.route)}."
    if condition == "distance":
        start, end = own.ends
        across = abs(sky.stars[start].x - sky.stars[end].x)
        down = abs(sky.stars[start].y - sky.stars[end].y)
        return f"The line from {start} to {end} runs {across:.10g} across and {down:.10g} up or down."
    closed_loop = "–".join((*own.loop, own.loop[0]))
    sizes = " + ".join(str(sky.stars[star].size) for star in own.inside)
    total = f"{sizes} = {own.enclosed}" if len(own.inside) > 1 else f"size {sizes}"
    return f"The loop {closed_loop} encloses {listed(own.inside)}: {total}."


def _names(view: PublicView) -> tuple[str, ...]:
    return tuple(drawn_name(player) for player in view.players)


def _label(view: PublicView, seat: int) -> str:
    return labels(_names(view))[seat]
