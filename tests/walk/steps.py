"""The things that people do. Each method is one step, and says what it was before it acts."""

from collections import Counter

import discord
from simcord import ResponseMessage
from simcord.backend.models import Overwrite

from bot.games.hosted.game import HOSTED
from bot.games.stars.game import STARS
from bot.games.stars.rules.phase import Phase
from bot.store.servers import HOST_ROLE
from tests.walk.commands import COMMANDS, Cue, balances, in_tree, wild_options
from tests.walk.records import MAIN_MATCHES
from tests.walk.secrecy import keys_in
from tests.walk.stage import controls

_WRONG_PERSON = 0.08
_WILD = 0.1
_IN_PRIVATE = 0.3
_IN_OWN_CHANNEL = 0.6
_FIRST_CONTROL = 0.6
"""How often the first button is the one pressed. It is usually the one that goes ahead."""
_RECENT = 6
_WAITS = (1, 30, 130, 130, 1000, 4000)
_PAST_THE_DEADLINE = (1, 130, 130)
_DIARY = ("Dear diary, {} is my plan.", "I vote for Bravo, {}", "hello {}", "@everyone **{}")
_PRIVATE_DIARY = ("Private: {}", "{} 🔒")
_KEPT_PRIVATE = 0.4
_SLIPS = ("bid {slip}", "bid {slip}", "{slip}", "/bid {slip}", "maybe {slip}?", "{slip} gl everyone, {marker}")
_RESERVES = ("if I don't bid, {}", "next round bid: {}", "round 3 bid: {}")
_SUBMISSIONS = ("submit {}", "submit {}", "/submit text: {}", "Submit: hosts, {}?", "submit {} " + "x" * 1000)
_FORMS_LIKE_COMMANDS = {"match": "season match", "collect": "season collect", "season.result": "season result"}
_USUAL_QUESTIONS = ("status", "help", "rules", "yes", "done", "pass", "/done", "/stars whatif A to D", "/vote Bravo")
_OWN_QUESTIONS = (
    "who owns C? {marker}",
    "what if I bid {slip}?",
    "can we trade stars, {marker}?",
    "can we trade stars, {marker}?",
    "hosts, {marker}",
    "hosts, is {slip} legal?",
    "the bot is broken, {marker}",
)


class Steps:
    def __init__(self, stage, secrets):
        self.stage = stage
        self.secrets = secrets
        self.pick = stage.dice.choice
        self.trail = []
        self.used = set()
        """Commands, as `/name`, and the handlers of buttons and menus."""
        self.peeks = Counter()
        """Those made while another seat's submission was sealed."""
        self.result = None
        """Of the last step, if that was an interaction."""
        self.adjusting = False
        self.asker = None
        """Whose private message the last step must have answered."""
        self.wants_the_panel = False
        self._sent = []

    def begin(self):
        self.result = None
        self.adjusting = False
        self.asker = None
        self.wants_the_panel = False

    def _note(self, text):
        self.trail.append(text)

    def _cue(self, place):
        return Cue(self.stage, self.secrets, place)

    async def command(self, place, name):
        cue = self._cue(place)
        right_person, sensible = COMMANDS[name]
        who = cue.anyone() if cue.chance(_WRONG_PERSON) else right_person(cue)
        options = sensible(cue, who)
        if cue.chance(_WILD):
            options = {**options, **wild_options(cue, in_tree(self.stage.bot)[name])}
        names_nobody = all(isinstance(value, str | int) for value in options.values())
        in_private = cue.chance(_IN_PRIVATE) and names_nobody and name in who.user.available_commands()
        await self.slash(None if in_private else place, who, name, options)

    async def any_command(self, place):
        """One that has not been used yet, while there are any."""
        names = sorted(in_tree(self.stage.bot))
        await self.command(place, self.pick([name for name in names if f"/{name}" not in self.used] or names))

    async def slash(self, place, who, name, options):
        """With no place, in the confessional."""
        shown = " ".join(f"{option}:{_brief(value)}" for option, value in options.items())
        self._note(f"{who.name} in {place.guild.name if place else 'private'}: /{name} {shown}")
        self.used.add(f"/{name}")
        if place:
            self.adjusting = name == "host garnets" and who.id in self.stage.hosts_of(place)
            self.result = await who.slash(place.general, name, **options)
        else:
            self.result = await who.user.slash(name, **options)
        if name == "host reply" and place:
            self._replied(place, who, options)
            return
        texts = [value for value in options.values() if isinstance(value, str)]
        origin = max(self.stage.env.backend.interactions)
        self.secrets.told(who.id, "\n".join(texts), place, origin, games=(HOSTED if name == "submit" else STARS,))

    def _replied(self, place, who, options):
        if options.get("ruling"):  # which is no secret
            return
        match = self.stage.records.latest(place.id, MAIN_MATCHES)
        accounts = {player.name: player.account for player in match.cast.players} if match else {}
        self.secrets.answered(who.id, options["text"], place, accounts.get(options["player"]))

    async def press(self, place):
        """A control on a recent message, or on any. Handlers that have not been used yet come first."""
        there = [shown for shown in self.stage.with_controls.values() if self.stage.still_there(shown.message)]
        untried = [shown for shown in there if self._untried(shown)]
        candidates = self.pick([there, there[-_RECENT:], untried[-_RECENT:] or there])
        if candidates:
            await self.press_on(self.pick(candidates))
        else:
            await self.wait(place)

    def _untried(self, shown):
        return [control for control in controls(shown.message) if _handler(control) not in self.used]

    async def press_on(self, shown):
        usable = controls(shown.message)
        control = usable[0] if self.stage.chance(_FIRST_CONTROL) else self.pick(self._untried(shown) or usable)
        who = self._presser(shown)
        control_id = control["custom_id"]
        message = ResponseMessage(self.stage.env, shown.message)
        self.used.add(_handler(control))
        about = f"({_handler(control)}) under {shown.message.content[:70]!r}"
        if "options" in control:
            value = self.pick(control["options"])["value"]
            self._note(f"{who.name} chooses {value} {about}")
            self.result = await who.select(message, [value], custom_id=control_id)
        elif control["type"] == discord.ComponentType.user_select.value:
            people = self.stage.dice.sample(shown.place.regulars, 2)
            self._note(f"{who.name} picks {[each.name for each in people]} {about}")
            self.result = await who.select(message, people, custom_id=control_id)
        elif control["type"] == discord.ComponentType.channel_select.value:
            wants_a_category = discord.ChannelType.category.value in control.get("channel_types", ())
            channel = shown.place.guild.channels["When Stars Align"] if wants_a_category else shown.place.general
            self._note(f"{who.name} picks #{channel.name} {about}")
            self.result = await who.select(message, [channel], custom_id=control_id)
        else:
            self._note(f"{who.name} presses {control['label']} {about}")
            self.result = await who.click(message, custom_id=control_id)
        if _handler(control) == "balances":
            self.adjusting = who.id in self.stage.hosts_of(shown.place)
        if self.result.modal and _handler(control) == "paste":
            self.result = await who.submit_modal(self.result, {"text": balances(self._cue(shown.place))})
        elif self.result.modal and _handler(control) in _FORMS_LIKE_COMMANDS:
            _, sensible = COMMANDS[_FORMS_LIKE_COMMANDS[_handler(control)]]
            fields = sensible(self._cue(shown.place), who)
            self._note(f"{who.name} fills in {fields}")
            self.result = await who.submit_modal(self.result, fields)
        elif self.result.modal:
            await self._fill_in(who, control_id)
        if _handler(control) == "which":
            self.secrets.chose(*map(int, control_id.split(":")[1:3]))

    async def _fill_in(self, who, control_id):
        handler, match, *arguments = control_id.split(":")
        server = self.stage.records.matches[int(match)].server
        [place] = [each for each in self.stage.places if each.id == server]
        text = self.secrets.slip() if handler == "whatif" else f"Yes, {self.secrets.marker()}"
        self._note(f"{who.name} fills in {text!r}")
        self.result = await who.submit_modal(self.result, {"text": text})
        if handler in ("whatif", "submit"):
            self.secrets.told(who.id, text, place)
        elif handler == "reply":
            self.secrets.answered(who.id, text, place, asker=int(arguments[-1]))

    def _presser(self, shown):
        """Only its reader can reach a private message. Anyone who can see a posted one may try it."""
        if shown.place is None:
            return self.stage.users[shown.reader]
        place = shown.place
        if shown.reader and (shown.message.is_ephemeral or not self.stage.chance(_WRONG_PERSON)):
            return place.among([shown.reader])[0]
        able = [member for member in place.members if self.stage.can_read(place, member.id, shown.message.channel_id)]
        named = [member for member in able if member.mention in shown.text]
        return self.pick(named if named and self.stage.chance(0.8) else able)

    async def write_slip(self, place):
        cue = self._cue(place)
        who = cue.player()
        text = self.pick(_SLIPS).format(slip=cue.slip(), marker=self.secrets.marker())
        match = self.stage.records.running(place.id)
        if match and match.phase is Phase.BIDDING and who.id in match.accounts and text.startswith("bid"):
            self.asker = who.id if self._plays_only_in(place, who) else None
        await self._write(place, who, text, diary_in=(HOSTED,))

    async def write_reserve(self, place):
        cue = self._cue(place)
        await self._write(place, cue.player(), self.pick(_RESERVES).format(cue.slip()), diary_in=(HOSTED,))

    async def go_away(self, place):
        """One of the quieter players leaves a slip for every round, so some closes have a reserve to place."""
        await self.slash(place, place.regulars[2], "bid", {"bids": self.secrets.slip(), "round": "every"})

    async def write_submission(self, place):
        who = self._cue(place).player()
        if self.stage.records.plays(who.id, HOSTED):
            self.asker = who.id
        await self._write(place, who, self.pick(_SUBMISSIONS).format(self.secrets.marker()), diary_in=(STARS,))

    async def write_question(self, place):
        who = self._cue(place).player()
        wording = self.pick(self.pick([_USUAL_QUESTIONS, _OWN_QUESTIONS, _OWN_QUESTIONS]))
        records = self.stage.records
        may_be_diary = any(who.id in each.state.accounts for each in records.of(HOSTED))
        if records.plays(who.id, STARS) or not may_be_diary:
            self.asker = who.id
        text = wording.format(slip=self.secrets.slip(), marker=self.secrets.marker())
        await self._write(place, who, text, diary_in=() if text.startswith("hosts") else (HOSTED,))

    async def write_diary(self, place):
        cue = self._cue(place)
        who = cue.anyone() if cue.chance(_WRONG_PERSON) else cue.player()
        is_private = cue.chance(_KEPT_PRIVATE)
        wording = self.pick(_PRIVATE_DIARY if is_private else _DIARY)
        await self._write(
            place, who, wording.format(self.secrets.marker()), diary_in=() if is_private else MAIN_MATCHES
        )

    def _plays_only_in(self, place, who):
        return self.secrets.running_seats(who.id) == [place.id]

    async def _write(self, place, who, text, *, diary_in):
        channel = place.own_channels.get(who.id)
        if channel and self.stage.records.ties.get(channel.id) == who.id and self.stage.chance(_IN_OWN_CHANNEL):
            await self._write_in(channel, place, who, text, diary_in)
            return
        self._note(f"{who.name} writes {text!r}")
        message = await who.send_dm(text)
        self.secrets.told(who.id, text, origin=message.id, diary_in=diary_in)
        if any(keys_in(text)):
            self._sent.append((who.user, self.stage.env.backend.get_message(who.user.dm_channel.id, message.id)))

    async def _write_in(self, channel, place, who, text, diary_in):
        if not self._plays_only_in(place, who):  # there, only that server's match listens
            self.asker = None
        mention = "" if self.stage.has_message_content else f"<@{self.stage.env.backend.bot_user.id}> "
        self._note(f"{who.name} writes {mention + text!r} in their channel of {place.guild.name}")
        message = await who.send(channel, mention + text)
        self.secrets.told(who.id, text, place, message.id, diary_in=diary_in)

    async def edit_or_delete(self, place):
        if not self._sent:
            await self.write_diary(place)
            return
        user, stored = self._sent.pop(self.stage.dice.randrange(len(self._sent)))
        message = ResponseMessage(self.stage.env, stored)
        self.secrets.taken_back(stored.id)
        if self.stage.chance(0.3):
            self._note(f"{user.name} deletes {stored.content!r}")
            await user.delete(message)
            return
        marker = self.secrets.marker()
        text = f"{stored.content} {marker}"
        self._note(f"{user.name} edits {stored.content!r} to {text!r}")
        await user.edit(message, text)
        self.secrets.edited(stored.id, marker)

    async def follow_the_panel(self, place):
        """The host asks for the status, meaning to use one of its controls next."""
        await self.slash(place, place.host, "host status", {})
        self.wants_the_panel = True

    async def peek(self, place):
        """A host who plays asks for what would show a host the submissions. If there is none, a player becomes one."""
        match = self.stage.records.latest(place.id, (HOSTED,))
        playing = place.among(sorted(self.stage.hosts_of(place) & set(match.accounts)))
        if not playing:
            await self.swap_host_role(place)
            return
        who = self.pick(playing)
        name = "host status" if match.open_round else self.pick(["host status", "host export"])
        is_sealed = match.rounds and not match.rounds[-1].is_published
        if is_sealed and any(each.account != who.id for each in match.sent_in(len(match.rounds)).values()):
            self.peeks[f"peek by /{name}"] += 1
        await self.slash(place, who, name, {})

    async def wait(self, place):
        await self._pass(self.pick(_WAITS))

    async def wait_for_deadline(self, place):
        hosted = self.stage.records.running(place.id, (HOSTED,))
        timed = hosted.open_round if hosted else self.stage.records.running(place.id)
        if timed is None or timed.deadline is None or timed.paused:
            await self.command(place, "host close")
            return
        left = (timed.deadline - self.stage.env.now()).total_seconds()
        await self._pass(max(0, round(left)) + self.pick(_PAST_THE_DEADLINE))

    async def _pass(self, seconds):
        self._note(f"{seconds} s pass")
        await self.stage.env.advance_time(seconds)

    async def restart(self, place):
        """Somebody may write, and time may pass, while the bot is away."""
        self._note("the bot stops")
        database = await self.stage.stop_bot()
        self.stage.has_message_content = self.stage.chance(0.7)
        await self.pick([self.write_slip, self.write_submission, self.write_diary, self.wait])(place)
        self._note("the bot starts")
        await self.stage.start_bot(database)

    async def swap_sight(self, place):
        """A rival gains sight of a confessional channel, or loses it."""
        backend = self.stage.env.backend
        channel = place.own_channels[place.regulars[0].id]
        rival = place.regulars[1]
        if self.stage.can_read(place, rival.id, channel.id):
            self._note(f"{rival.name} loses sight of #{channel.name} in {place.guild.name}")
            backend.delete_overwrite(channel.id, rival.id)
        else:
            self._note(f"{rival.name} gains sight of #{channel.name} in {place.guild.name}")
            view = discord.Permissions(view_channel=True).value
            backend.set_overwrite(channel.id, Overwrite(rival.id, 1, view, 0))
        await self.stage.env.settle()

    async def swap_host_role(self, place):
        """A player gains the host role, and so can read the host log, or whoever has it loses it."""
        backend = self.stage.env.backend
        role = self.stage.records.places[place.id, HOST_ROLE]
        members = backend.get_guild(place.id).members
        holders = [member for member in place.regulars if role in members[member.id].role_ids]
        if holders:
            self._note(f"{holders[0].name} loses the host role in {place.guild.name}")
            backend.remove_member_role(place.id, holders[0].id, role)
        else:
            self._note(f"{place.regulars[0].name} gains the host role in {place.guild.name}")
            backend.add_member_role(place.id, place.regulars[0].id, role)
        await self.stage.env.settle()


def _handler(control):
    return control["custom_id"].partition(":")[0]


def _brief(value):
    """An option's value, for the trail."""
    if isinstance(value, tuple):
        filename, _ = value
        return filename
    return getattr(value, "name", value)
