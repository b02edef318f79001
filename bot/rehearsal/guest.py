"""What the guest can read and do on the simulated server."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import simcord
from simcord.backend.models import Message
from simcord.interactions import command_leaves

from bot.game import Refusal
from bot.rehearsal import typed
from bot.rehearsal.world import World

LONGEST_MESSAGE = 2000
_TICK = 1
"""In seconds. The simulated clock moves in steps no finer than this."""
_A_MOMENT = 0.01
_NO_HOST = "This is an automatic answer: a rehearsal has no person as its host. Tap Rules, or send /help."


class Control(NamedTuple):
    """A button under a post."""

    post: str
    id: str


class Guest:
    def __init__(
        self, world: World, member: simcord.MemberActor, game: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.world = world
        self.member = member
        self.game = game
        self.has_acted = False
        self._people = {person.name: person for person in (member, world.host)}
        self._confessional = member.user.dm_channel
        self._asked: tuple[simcord.InteractionResult, simcord.MemberActor | simcord.UserHandle] | None = None
        """The last tap, which may have opened a form, and who made it."""
        self._clock = clock
        self._caught_up = clock()

    def messages(self) -> list[Message]:
        """The confessional and Saturn's channel, as one."""
        stored = self.world.env.backend.messages
        channels = (self._confessional, self.world.general)
        found = [message for channel in channels for message in stored.get(channel.id, {}).values()]
        return sorted((each for each in found if each.visible_to(self.member.id)), key=lambda each: each.id)

    def buttons(self) -> list[Control]:
        """The newest comes last."""
        return [
            Control(str(message.id), item["custom_id"])
            for message in self.messages()
            for row in message.components
            for item in row["components"]
            if "label" in item
        ]

    def commands(self) -> dict[str, typed.Spec]:
        roots = self.world.env.backend.visible_commands(user_id=self.member.id, channel_id=self.world.general.id)
        leaves = {" ".join(path): leaf for root in roots for path, leaf in command_leaves(root)}
        return {name: leaf for name, leaf in leaves.items() if self._has_a_use(name)}

    def _has_a_use(self, command: str) -> bool:
        if self.game == "saturn":
            return command.startswith(("saturn ", "help", "privacy"))
        return command == "season standings" or not command.startswith(("host ", "season ", "submit"))

    async def suggestions(self, line: str) -> list[typed.Suggestion]:
        commands = self.commands()
        try:
            name, rest = typed.command_in(line, commands)
        except Refusal:
            return typed.commands_like(line, commands)
        option, begun = typed.in_hand(rest, commands[name])
        if option.get("autocomplete"):
            offered = await self.member.autocomplete(self.world.general, name, option["name"], begun)
            values = {choice["value"]: choice["name"] for choice in offered}
        else:
            values = {
                value: value for value in typed.values_of(option, self._people) if value.startswith(begun.lower())
            }
        return typed.ways_on(name, rest, commands[name], values)

    async def catch_up(self) -> None:
        """The simulated clock stands still until it is moved."""
        behind = self._clock() - self._caught_up
        if behind >= _TICK:
            self._caught_up += behind
            await self.world.env.advance_time(behind)

    async def prepare_to_act(self) -> None:
        """An id is stamped in whole milliseconds, so with the clock still, it could seem older than the last close."""
        await self.catch_up()
        await self.world.env.advance_time(_A_MOMENT)
        self.has_acted = True

    async def say(self, line: str) -> bool:
        """Returns whether the bot took it."""
        if len(line) > LONGEST_MESSAGE:
            raise Refusal(f"A message can have {LONGEST_MESSAGE} characters. Send a shorter one.")
        if line.startswith("/"):
            await self._command(line)
        elif self.game == "stars":
            await self.member.send_dm(line)
        else:
            raise Refusal("A stand-in does not chat. Tap a button, or type / to see the commands.")
        return not self.messages()[-1].content.startswith("❌")

    async def _command(self, line: str) -> None:
        commands = self.commands()
        name, rest = typed.command_in(line, commands)
        options = typed.options_in(name, rest, commands[name], self._people)
        if self.game == "stars" and name in self.member.user.available_commands():
            await self.member.user.slash(name, **options)
        else:
            await self.member.slash(self.world.general, name, **options)

    async def tap(self, post: str, control: str, choice: str | None) -> dict[str, Any] | None:
        """Press a button, or choose from a menu. Returns the form that it opens, if any."""
        found = [message for message in self.messages() if str(message.id) == post]
        if not found:
            raise Refusal("That post has gone. Use the newest one.")
        is_private = found[0].channel_id == self._confessional.id
        actor = self.member.user if is_private else self.member
        message = simcord.ResponseMessage(self.world.env, found[0])
        if choice is None:
            result = await actor.click(message, custom_id=control)
        else:
            result = await actor.select(message, [choice], custom_id=control)
        self._asked = (result, actor)
        return result.modal

    async def fill_in(self, text: str) -> None:
        if self._asked is None:
            raise Refusal("That form has closed. Tap its button again.")
        form, actor = self._asked
        await actor.submit_modal(form, {"text": text})

    async def have_calls_answered(self) -> None:
        """The bot has promised an answer."""
        if self.game == "stars" and (await self.world.match()).talk.calls:
            await self.world.command("reply", player="Guest", text=_NO_HOST)

    async def go_on(self) -> None:
        """Have the host start the Death Match."""
        world = self.world
        await world.host.slash(world.general, "season settings", clock="none")
        await world.host.slash(world.general, "season challenge", channel=world.general)
