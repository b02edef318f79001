"""Who would use each command, and with which options. A new command needs one entry here.

A new option needs none: `wild_options` fills any option from its type.
"""

from pathlib import Path

from discord import AppCommandOptionType as Option
from discord import ChannelType, app_commands

from bot.games.stars.game import STARS
from bot.games.stars.rules.phase import Phase
from tests.walk.records import MAIN_MATCHES

_MAP = (Path(__file__).parents[2] / "data" / "star_map.json").read_bytes()
_WHY = "A test"
_SEAT_WEIGHTS = (8, 8, 1)
"""The first two seats do most of the bidding and the rest little, so that ties for last place lead to votes."""
_BAD_TEXTS = ("?", "none", "A99", "A1 A1", "Z0", "buy", "-5h", "1m", "manual", "Alpha", "@everyone **`", "٣", "9" * 30)
_BAD_NUMBERS = (-1, 0, 1, 2, 3, 7, 1000)


class Cue:
    """What a generator may draw on, in one server."""

    def __init__(self, stage, secrets, place):
        self.stage = stage
        self.secrets = secrets
        self.place = place
        self.match = stage.records.latest(place.id)
        main_match = stage.records.latest(place.id, MAIN_MATCHES)
        self.players = main_match.cast.players if main_match else ()
        self.roster = stage.records.rosters.get(place.id, ())
        self.pick = stage.dice.choice
        self.chance = stage.chance

    def anyone(self):
        return self.pick(self.place.members)

    def host(self):
        return self.pick(self.place.hosts)

    def player(self):
        seated = self.place.among(player.account for player in self.players) or self.place.regulars
        *busy, quiet = _SEAT_WEIGHTS
        weights = [*busy, *[quiet] * len(seated)][: len(seated)]
        return self.stage.dice.choices(seated, weights)[0]

    def voter(self):
        if self.match is None or self.match.phase is not Phase.VOTING:
            return self.player()
        waiting = [seat for seat in self.match.result.tokens if seat not in self.match.votes]
        return self._one_of([self.match.players[seat].account for seat in waiting])

    def buyer(self):
        """Somebody whose garnets are committed to a sealed purchase, if there is anybody."""
        accounts = self.match.accounts if self.match else []
        buyers = self.place.among([account for account in accounts if STARS.committed(self.match, account)])
        return self.pick(buyers) if buyers else self.player()

    def on_turn(self):
        tables = [table for table in self.stage.tables(self.place) if table.on_turn is not None]
        return self._one_of([table.players[table.on_turn].account for table in tables])

    def at_a_table(self):
        return self._one_of([account for table in self.stage.tables(self.place) for account in table.accounts])

    def spare(self):
        seated = self.match.accounts if self.match else []
        return self._one_of([member.id for member in self.place.members if member.id not in seated])

    def _one_of(self, accounts):
        return self.pick(self.place.among(accounts) or self.place.members)

    def seat_name(self, seats=None):
        if not self.players:
            return "Alpha"
        return self.players[self.pick(seats or range(len(self.players)))].name

    def roster_name(self):
        return self.pick(self.roster).name if self.roster else "Alpha"

    def bidder_name(self):
        return self.seat_name(self.match and [seat for seat in self.match.seats if self.match.slips_of(seat)])

    def candidate_name(self):
        return self.seat_name(self.match and self.match.candidates)

    def slip(self):
        return self.secrets.slip() + self.pick(["", "", "", " buy"])

    def maybe(self, share=0.5, /, **options):
        return options if self.chance(share) else {}


def _nothing(cue, who):
    return {}


def _rules(cue, who):
    """Matches of two to four rounds, with a purchase allowed in most."""
    switches = ("replace_slips", "close_when_done", "review_rounds", "review_finale", "ties_earn_garnets")
    return {
        "reset": True,
        "starting_sparks": cue.pick([24, 30, 30, 40]),
        "buy_rounds": "1 2 3",
        "buy_sparks": cue.pick([2, 5]),
        "sparks_per_garnet": 2,
        "schedule": cue.pick(["24h", "24h", "2h", "manual"]),
        **{switch: cue.chance(0.25) for switch in switches},
    }


def _add(cue, who):
    if cue.chance(0.3):
        return cue.pick([{}, {"open": True}])
    player = cue.pick(cue.place.regulars)
    if cue.chance(0.2):
        return {"stand_ins": 1}
    return seating(cue.place, player) if who is cue.place.host else {"player": player}


def seating(place, player):
    channel = place.own_channels.get(player.id)
    return {"player": player, "channel": channel} if channel else {"player": player}


def _bid(cue, who):
    if cue.chance(0.2):
        next_round = cue.match.round + 1 if cue.match else 1
        return {"bids": cue.pick([cue.slip(), cue.slip(), "none"]), "round": cue.pick(["every", str(next_round)])}
    return cue.maybe(0.75, bids=cue.slip())


def _setup(cue, who):
    """Puts the host log and the diaries back, in case wild options have moved them."""
    channels = {"host_log": cue.place.guild.channels["host-log"], "diaries": cue.place.gallery}
    return {option: each for option, each in channels.items() if cue.stage.can_read(cue.place, who.id, each.id)}


def _reply(cue, who):
    return {"text": f"Yes, {cue.secrets.marker()}", "player": cue.seat_name(), **cue.maybe(0.3, ruling=True)}


def balances(cue):
    return "\n".join(f"{cue.player().mention}\t{cue.pick([3, 6])}" for _ in range(2))


def _adjust(cue, who):
    if cue.chance(0.2):
        return cue.pick([{}, {"balances": balances(cue)}])
    if cue.chance(0.3):
        return {"season": cue.pick(["export", "reset"])}
    return {"player": cue.player(), **cue.pick([{"change": 4}, {"change": 6}, {"balance": 3}, {"change": -2}])}


def _gift(cue, who):
    everything = max(1, cue.stage.records.balances(cue.place.id)[who.id])
    return {"player": cue.anyone(), "amount": cue.pick([1, everything, everything])}


def _episode(cue, who):
    return cue.maybe(episode=cue.pick([1, 1, 2]))


def _amend(cue, who):
    revealed = cue.match.last.round if cue.match else 0
    bids = cue.pick([cue.slip(), cue.slip(), "none", "buy"])
    number = cue.stage.dice.randint(1, max(1, revealed))
    return {"player": cue.seat_name(), "round": number, "bids": bids, "why": _WHY, **cue.maybe(slip=1)}


def _substitute(cue, who):
    newcomer = {"stand_in": True} if cue.chance(0.2) else {"to": cue.spare()}
    return {"player": cue.bidder_name(), "why": _WHY, **newcomer}


def _table(cue, who):
    company = cue.pick([{"stand_ins": 1}, {"opponent": cue.anyone()}, {"players": 3, "stand_ins": 1}])
    return {**company, "mode": cue.pick(["classic", "open"]), "clock": cue.pick(["1d", "none", "none"])}


def _move(cue, who):
    for table in cue.stage.tables(cue.place):
        if table.on_turn is not None and table.players[table.on_turn].account == who.id:
            moves = [str(ball) for ball in table.position.options(table.on_turn)]
            return {"move": cue.pick(moves or ["small outer 5"]), **cue.maybe(0.2, preview=True)}
    return {"move": "small outer 5"}


def _challenge(cue, who):
    pick = cue.pick([{}, {"draw": True}, {"candidate": cue.seat_name(), "opponent": cue.seat_name()}])
    return {"channel": cue.place.general, **pick}


def _submission(cue, who):
    marker = cue.secrets.marker()
    return {"text": cue.pick([marker, marker, f"={marker}\n@everyone", f"{marker} {'x' * 1000}"])}


def _collect(cue, who):
    return {"prompt": "Your card?", **cue.maybe(0.7, when=cue.pick(["2h", "every 2h", "manual"]))}


def _result(cue, who):
    winner = cue.roster_name()
    if cue.stage.records.final(cue.place.id):
        return {"winners": winner}
    others = [player.name for player in cue.roster if player.name != winner]
    candidate = cue.pick(others or [winner])
    return {"winners": winner, "candidate": candidate, **cue.maybe(0.7, garnets=f"{winner} +3, {candidate} -2")}


COMMANDS = {
    "help": (Cue.anyone, _nothing),
    "privacy": (Cue.anyone, _nothing),
    "bid": (Cue.player, _bid),
    "submit": (Cue.player, _submission),
    "buy": (Cue.player, _nothing),
    "status": (Cue.player, _nothing),
    "done": (Cue.player, _nothing),
    "vote": (Cue.voter, lambda cue, who: cue.maybe(player=cue.candidate_name())),
    "stars rules": (Cue.anyone, _nothing),
    "stars map": (Cue.anyone, _nothing),
    "stars star": (Cue.anyone, lambda cue, who: {"star": cue.pick("ABCKM")}),
    "stars standings": (Cue.anyone, _nothing),
    "stars whatif": (Cue.player, lambda cue, who: cue.pick([{"stars": "A B C D"}, {"bids": "A2 K1"}, {}])),
    "stars report": (Cue.anyone, _episode),
    "garnets balance": (Cue.anyone, lambda cue, who: cue.maybe(player=cue.player())),
    "garnets history": (Cue.anyone, lambda cue, who: cue.maybe(player=cue.player())),
    "garnets give": (Cue.buyer, _gift),
    "saturn start": (Cue.anyone, _table),
    "saturn place": (Cue.on_turn, _move),
    "saturn pass": (Cue.on_turn, _nothing),
    "saturn resign": (Cue.at_a_table, _nothing),
    "saturn board": (Cue.at_a_table, _nothing),
    "saturn rules": (Cue.anyone, _nothing),
    "saturn cancel": (Cue.host, lambda cue, who: cue.maybe(player=cue.at_a_table())),
    "saturn takeover": (Cue.host, lambda cue, who: cue.maybe(player=cue.at_a_table())),
    "season standings": (Cue.anyone, _nothing),
    "season match": (Cue.host, lambda cue, who: {"name": "Open Pass"}),
    "season collect": (Cue.host, _collect),
    "season result": (Cue.host, _result),
    "season final": (Cue.host, lambda cue, who: {"games": cue.pick([1, 3, 3, 5])}),
    "season token": (Cue.host, lambda cue, who: {"player": cue.seat_name()}),
    "season challenge": (Cue.host, _challenge),
    "season eliminate": (Cue.host, lambda cue, who: {"player": cue.seat_name(), **cue.maybe(0.3, quit=True)}),
    "season undo": (Cue.host, _nothing),
    "season pause": (Cue.host, _nothing),
    "season resume": (Cue.host, _nothing),
    "season settings": (Cue.host, lambda cue, who: {"channel": cue.place.general, "auto_challenge": cue.chance(0.5)}),
    "host setup": (Cue.host, _setup),
    "host check": (Cue.host, lambda cue, who: cue.maybe(live=True)),
    "host add": (Cue.host, _add),
    "host remove": (Cue.host, lambda cue, who: {"name": cue.seat_name()}),
    "host rules": (Cue.host, _rules),
    "host map": (Cue.host, lambda cue, who: cue.pick([{"standard": True}, {"file": ("sky.json", _MAP)}, {}])),
    "host garnets": (Cue.host, _adjust),
    "host start": (Cue.host, lambda cue, who: cue.maybe(0.8, rehearsal=False)),
    "host status": (Cue.host, _nothing),
    "host close": (Cue.host, _nothing),
    "host reveal": (Cue.host, lambda cue, who: cue.maybe(0.3, step=True)),
    "host deadline": (Cue.host, lambda cue, who: {"when": cue.pick(["2h", "+2h", "every 12h", "manual"])}),
    "host pause": (Cue.host, _nothing),
    "host resume": (Cue.host, _nothing),
    "host decide": (Cue.host, lambda cue, who: cue.pick([{"draw": True}, {"player": cue.candidate_name()}])),
    "host export": (Cue.host, _episode),
    "host bid": (Cue.host, lambda cue, who: {"player": cue.seat_name(), "bids": cue.slip(), "why": _WHY}),
    "host strike": (Cue.host, lambda cue, who: {"player": cue.bidder_name(), "why": _WHY, "purchase": cue.chance(0.2)}),
    "host amend": (Cue.host, _amend),
    "host reopen": (Cue.host, lambda cue, who: {"why": _WHY, **cue.maybe(deadline="2h")}),
    "host substitute": (Cue.host, _substitute),
    "host cancel": (Cue.host, _nothing),
    "host reply": (Cue.host, _reply),
}
"""By command: who would use it, and what gives its options."""


def in_tree(bot):
    """The bot's own commands, by their full names."""
    leaves = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    return {command.qualified_name: command for command in leaves}


def wild_options(cue, command):
    """One or two options that Discord would let through, however little sense they make."""
    parameters = cue.stage.dice.sample(command.parameters, min(len(command.parameters), cue.pick([1, 2])))
    return {parameter.display_name: _wild(cue, parameter) for parameter in parameters}


def _wild(cue, parameter):
    if parameter.choices:
        return cue.pick(parameter.choices).value
    guild = cue.place.guild
    match parameter.type:
        case Option.string:
            return cue.pick(_BAD_TEXTS)[: parameter.max_value]
        case Option.integer:
            return cue.pick([number for number in _BAD_NUMBERS if _is_allowed(number, parameter)])
        case Option.boolean:
            return cue.chance(0.5)
        case Option.user:
            return cue.anyone()
        case Option.role:
            return cue.pick([guild.default_role, guild.roles["Managers"]])
        case Option.channel if ChannelType.category in parameter.channel_types:
            return guild.channels["When Stars Align"]
        case Option.channel:
            return cue.place.general
        case Option.attachment:
            return cue.pick([("sky.json", _MAP[:200]), ("sky.csv", b"\xff\x00,,"), ("sky.xlsx", b"PK")])
    raise NotImplementedError(f"The walk has no values for options of type {parameter.type}")


def _is_allowed(number, parameter):
    too_low = parameter.min_value is not None and number < parameter.min_value
    too_high = parameter.max_value is not None and number > parameter.max_value
    return not too_low and not too_high
