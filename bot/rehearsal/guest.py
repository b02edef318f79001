"""What the guest can read and do on the simulated server."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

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


@dataclass(frozen=True)
class Order:
    """What the page sends. A tap names a post, and a control under it."""

    do: Literal["say", "tap", "fill_in", "go_on", "again"]
    text: str = ""
    post: str = ""
    control: str = ""
    choice: str | None = None
    is_sure: bool = False


class Guest:
    def __init__(
        self, world: World, member: simcord.MemberActor, game: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.world = world
        self.member = member
        self.game = game
        self.has_acted = False
        self._people = {member.name: member}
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

    def buttons(self) -> list[Order]:
        """A tap on each. The newest comes last."""
        return [
            Order(do="tap", post=str(message.id), control=item["custom_id"])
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

    async def suggestions(self, text: str) -> list[typed.Suggestion]:
        try:
            line = typed.Line(text, self.commands(), self._people)
        except Refusal:
            return typed.commands_like(text, self.commands())
        option, begun = line.in_hand()
        if option.get("autocomplete"):
            offered = await self.member.autocomplete(self.world.general, line.name, option["name"], begun)
            return line.ways_on({choice["value"]: choice["name"] for choice in offered})
        return line.ways_on({value: value for value in line.values_of(option) if value.startswith(begun.lower())})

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
            await self._command(typed.Line(line, self.commands(), self._people))
        elif self.game == "stars":
            await self.member.send_dm(line)
        else:
            raise Refusal("A stand-in does not chat. Tap a button, or type / to see the commands.")
        return not self.messages()[-1].content.startswith("❌")

    async def _command(self, line: typed.Line) -> None:
        options = line.read()
        if line.name == "saturn start":  # nobody could take an open seat
            options.setdefault("stand_ins", options.get("players", 2) - 1)
        if self.game == "stars" and line.name in self.member.user.available_commands():
            await self.member.user.slash(line.name, **options)
        else:
            await self.member.slash(self.world.general, line.name, **options)

    async def tap(self, order: Order) -> dict[str, Any] | None:
        """Press a button, or choose from a menu. Returns the form that it opens, if any."""
        found = [message for message in self.messages() if str(message.id) == order.post]
        if not found:
            raise Refusal("That post has gone. Use the newest one.")
        is_private = found[0].channel_id == self._confessional.id
        actor = self.member.user if is_private else self.member
        message = simcord.ResponseMessage(self.world.env, found[0])
        if order.choice is None:
            result = await actor.click(message, custom_id=order.control)
        else:
            result = await actor.select(message, [order.choice], custom_id=order.control)
        self._asked = (result, actor)
        return result.modal

    async def fill_in(self, text: str) -> None:
        if self._asked is None:
            raise Refusal("That form has closed. Tap its button again.")
        form, actor = self._asked
        await actor.submit_modal(form, {"text": text})

    async def go_on(self) -> None:
        """Have the host start the Death Match. Nobody would pick for a guest who was late, so they have a month."""
        world = self.world
        await world.host.slash(world.general, "season settings", clock="none", pick_time="30d")
        await world.host.slash(world.general, "season challenge", channel=world.general)
