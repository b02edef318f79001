"""Using commands and buttons on a bot that may die at any moment."""

import asyncio
import time

from tests.rig.world import buttons

PATIENCE = 600
"""Seconds. It is there only to end a run that has failed."""
_TRIES = 200
_WAIT_FOR_A_TAP = 5
_WAIT_TO_BE_ACKNOWLEDGED = 60
"""Discord allows 3 seconds, which a bot on a crowded machine can miss."""
_NOT_FINISHED = "Discord did not answer me"


class Hands:
    def __init__(self, table):
        self.table = table
        self.rig = table.rig
        self.world = table.world

    async def ask(self, name, account=None, **options):
        """The reply to a command that changes nothing."""
        for _ in range(_TRIES):
            if reply := await self._try(name, account, options):
                return reply
        raise TimeoutError(f"/{name} was never answered")

    async def insist(self, happened, name, account, **options):
        """A command that acts. A reply is taken at its word, so `happened` is asked only when none comes."""
        for _ in range(_TRIES):
            if await self._try(name, account, options):
                return
            await self._connected()
            if happened():
                return
        raise TimeoutError(f"/{name} never happened")

    async def confirm(self, happened, name, account, label, **options):
        """A command that asks first, and whose button does no harm if it is tapped again."""
        question = await self.ask(name, account, **options)
        button = buttons(question)[label]
        for _ in range(_TRIES):
            await self._double_tap(question, button, account)
            if happened():
                return
        raise TimeoutError(f"/{name} was never confirmed")

    async def order(self, name, **options):
        """A host's correction. Its Confirm button works once, so the host taps it until told that it has."""
        preview = await self.ask(name, why="A mix-up", **options)
        confirm = buttons(preview)["Confirm"]
        for _ in range(_TRIES):
            answers = await self._double_tap(preview, confirm)
            if any("✅ Done" in text or "done already" in text for text in answers):
                return
            for text in answers:
                _check_not_refused(name, text)
        raise TimeoutError(f"/{name} was never confirmed")

    async def tap_until(self, happened, panel, label, account):
        control = buttons(panel)[label]
        for _ in range(_TRIES):
            await self._double_tap(panel, control, account)
            if happened():
                return
        raise TimeoutError(f"{label} never took effect")

    async def fill_in(self, happened, post, label, account, **texts):
        """A button's form. It is sent again only once the bot can no longer act on it."""
        for _ in range(_TRIES):
            tap = await self._open_form(post, buttons(post)[label], account)
            if tap.modal:
                await self._connected()
                await self._outcome(self.world.submit_form(tap, **texts), happened)
                await self._connected()
            if happened():
                return
        raise TimeoutError(f"The form of {label} never took effect")

    async def _open_form(self, post, control, account):
        await self._connected()
        kills = self.rig.kills
        tap = self.world.click(account, post, control)
        end = time.monotonic() + _WAIT_FOR_A_TAP
        await self.rig.until(lambda: tap.modal or self.rig.kills > kills or time.monotonic() > end)
        return tap

    async def take_next_step(self, status):
        """The first button of `/host status`, and then Confirm if the bot asks."""
        first, *_ = buttons(status).values()
        await self._double_tap(status, first)
        if confirm := buttons(status).get("Confirm"):
            await self._double_tap(status, confirm)

    async def _double_tap(self, panel, control, account=None):
        """Whatever was said in answer."""
        await self._connected()
        kills = self.rig.kills
        before = panel.content
        taps = [self.world.click(account or self.table.host, panel, control) for _ in range(2)]
        end = time.monotonic() + _WAIT_FOR_A_TAP

        def answers():
            edited = [panel.content] if panel.content != before else []
            return edited + [message.content for tap in taps for message in self.world.follow_ups(tap)]

        await self.rig.until(lambda: answers() or self.rig.kills > kills or time.monotonic() > end)
        await asyncio.sleep(0.05)  # the other tap's answer is close behind
        return answers()

    async def _try(self, name, account, options):
        """The reply, or None once the bot can no longer act on it: it has said so, was too late, or is dead."""
        await self._connected()
        interaction = self.table.command(name, account, **options)
        await self._outcome(interaction, lambda: self.world.reply(interaction))
        reply = self.world.reply(interaction)
        if reply is None or _NOT_FINISHED in reply.content:
            return None
        _check_not_refused(name, reply.content)
        return reply

    async def _outcome(self, interaction, is_done):
        """Wait for one that has just been sent to be done, or for the bot to die or be too late."""
        kills = self.rig.kills
        too_late = time.monotonic() + _WAIT_TO_BE_ACKNOWLEDGED

        def has_lapsed():
            return not interaction.responded and time.monotonic() > too_late

        await self.rig.until(lambda: is_done() or self.rig.kills > kills or has_lapsed(), PATIENCE)

    async def _connected(self):
        await self.rig.until(lambda: self.rig.gateway.is_connected, PATIENCE)


def _check_not_refused(name, text):
    assert not text.startswith("❌") or _NOT_FINISHED in text, f"/{name} was refused: {text}"
