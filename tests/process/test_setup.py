"""Guided set-up, as a host at a terminal sees it."""

import base64
import io

import discord
import pytest
from PIL import Image

from bot.chat.core import PERMISSIONS
from tests.rig.front import TOKEN, Fault
from tests.rig.portal import Portal
from tests.rig.table import Table, offline
from tests.rig.terminal import CTRL_C, CTRL_D, CTRL_Q, CTRL_S, Terminal

PASTE, SWITCH, CHANNELS, INVITE, LOGIN = "Token: ", "Enter here. ", "bot? (y/n) ", "I will wait.", "here? (y/n) "
WRONG_PASTES = {
    "": "Nothing was pasted",
    "1234567890123456789": "the Application ID",
    "0f" * 32: "the Public Key",
    "aB_-" * 8: "the Client Secret",
    "two words": "a space",
    "an.old.token": "Discord rejected the token",
}
SAVED = f"DISCORD_TOKEN={TOKEN}\n"


@pytest.fixture
def portal(rig):
    return Portal(rig.world)


def written(rig):
    paths = [*rig.folder.rglob(".env*"), *rig.folder.rglob("*.desktop")]
    return {path.name: (path.read_text(), path.stat().st_mtime_ns) for path in paths}


async def test_from_nothing_to_a_running_bot_and_a_second_run_changes_nothing(rig, portal):
    home = rig.folder / "unzipped"
    home.mkdir()
    portal.fields["bot_require_code_grant"] = True
    host = Terminal(rig, "run", "--guided", STARS_HOME=str(home))
    await host.sees("[browser] https://discord.com/developers/applications")
    for paste, named in WRONG_PASTES.items():
        await host.answers(PASTE, paste)
        await host.sees(named)
    assert written(rig) == {}
    await host.answers(PASTE, f' "Bot {TOKEN}" ')
    await host.answers(SWITCH, "")
    await host.sees("turn Requires OAuth2 Code Grant off")  # again, as it is still on
    portal.fields["bot_require_code_grant"] = False
    await host.answers(SWITCH, "")
    await host.answers(CHANNELS, "maybe")
    await host.sees("Type y or n")
    assert portal.fields["flags"] == 0
    await host.answers(CHANNELS, "Y")
    await host.sees(f"[browser] https://discord.com/oauth2/authorize?client_id={rig.world.backend.application_id}")
    rig.world.server("Observatory")
    await host.sees("The bot is in Observatory")
    await host.answers(LOGIN, "yes")
    await host.sees("turn Public Bot off")
    await host.sees("/host status")
    await rig.until(lambda: rig.gateway.is_connected)
    await host.answers("Invite the bot", CTRL_C)
    assert await host.exit_code() == 0

    assert [paste for paste in (TOKEN, *WRONG_PASTES) if paste and paste in host.shown] == []
    assert ((home / ".env").read_text(), (home / ".env").stat().st_mode & 0o777) == (SAVED, 0o600)
    assert portal.fields["flags"] == discord.ApplicationFlags(gateway_message_content_limited=True).value
    assert "When Stars Align" in portal.fields["description"]
    assert Image.open(io.BytesIO(base64.b64decode(portal.fields["icon"].partition(",")[2]))).size == (512, 512)
    link = portal.fields["integration_types_config"]["0"]["oauth2_install_params"]
    assert link == {"scopes": ["applications.commands", "bot"], "permissions": PERMISSIONS.value}
    before = written(rig)
    assert str(home / "run.py") in before["when-stars-align.desktop"][0]

    portal.edits.clear()
    again = Terminal(rig, "setup", STARS_HOME=str(home))
    assert await again.exit_code() == 0
    assert (portal.edits, written(rig)) == ([], before)
    assert "[browser]" not in again.shown


@pytest.mark.parametrize(
    ("stop", "key"),
    [(PASTE, CTRL_C), (PASTE, CTRL_D), (SWITCH, CTRL_C), (CHANNELS, CTRL_C), (INVITE, CTRL_C), (LOGIN, CTRL_D)],
)
async def test_a_cancel_keeps_what_was_done_and_starts_nothing(rig, portal, stop, key):
    portal.fields["interactions_endpoint_url"] = "https://example.org"
    if stop != INVITE:
        rig.world.server("Observatory")
    host = Terminal(rig, "run", "--guided")
    for prompt, answer in {PASTE: TOKEN, SWITCH: "", CHANNELS: "n"}.items():
        if prompt == stop:
            break
        if prompt == SWITCH:
            await host.sees("empty Interactions Endpoint URL")
            del portal.fields["interactions_endpoint_url"]
        await host.answers(prompt, answer)
    await host.answers(stop, key)
    assert await host.exit_code() == 130
    assert "Set-up has stopped" in host.shown
    assert {name: text for name, (text, _) in written(rig).items()} == ({} if stop == PASTE else {".env": SAVED})
    assert portal.fields["flags"] == 0
    assert not rig.database.exists()


async def test_the_next_double_click_goes_on_with_a_set_up_that_stopped_before_the_invite(rig, portal):
    (rig.folder / ".env").write_text(SAVED)
    host = Terminal(rig, "run", "--guided")
    await host.answers(CHANNELS, "n")
    await host.sees(INVITE)
    rig.world.server("Observatory")
    await host.answers(LOGIN, "n")
    await host.answers("Invite the bot", CTRL_C)
    assert await host.exit_code() == 0
    assert PASTE not in host.shown


@pytest.mark.parametrize("is_a_panel", [False, True])
async def test_a_bot_in_a_server_or_on_a_panel_asks_nothing_and_logs_a_wrong_switch(rig, portal, is_a_panel):
    portal.fields["interactions_endpoint_url"] = "https://example.org"
    if not is_a_panel:
        rig.world.server("Observatory")
    host = Terminal(rig, "run", "--guided", token=TOKEN, DISPLAY="" if is_a_panel else "pretend")
    await host.sees("Invite the bot")
    await host.answers("empty Interactions Endpoint URL", CTRL_C)
    assert await host.exit_code() == 0
    assert portal.edits == []


async def test_a_window_whose_output_is_held_up_does_not_hold_up_the_bot(rig):
    table = Table(rig)
    async with offline(rig) as hosting:
        await table.begin(hosting)
    host = Terminal(rig, "run", token=TOKEN)
    await host.answers("Invite the bot", CTRL_S)
    rig.front.fail_once(Fault(503), lambda request: "Placed" in request.text)
    rig.world.write(table.players[0], "bid A5")
    await table.sees("Alpha", "Placed")
    await host.answers("", CTRL_Q)
    await host.answers("must wait", CTRL_C)
    assert await host.exit_code() == 0


@pytest.mark.parametrize(
    ("old", "named"),
    [("DISCORD_TOKEN=an.old.token", "rejected the token"), (f"{TOKEN}\nDISCORD_TOKEN=", "not on its last")],
)
async def test_only_the_token_is_replaced(rig, portal, old, named):
    (rig.folder / ".env").write_text(f"{old}\nSTARS_CONTACT=me\n")
    portal.fields |= {"description": "Ours", "icon": "abc", "bot_public": False}
    rig.world.server("Observatory")
    host = Terminal(rig, "setup", DISPLAY="")
    await host.sees(named)
    await host.answers(PASTE, TOKEN)
    await host.answers(CHANNELS, "no")
    assert await host.exit_code() == 0
    assert (rig.folder / ".env").read_text() == f"STARS_CONTACT=me\n{SAVED}"
    assert portal.edits == []
    assert "[browser]" not in host.shown


async def test_what_discord_refuses_is_left_to_the_host(rig, portal):
    portal.refuses = True
    rig.world.server("Observatory")
    host = Terminal(rig, "setup", token=TOKEN)
    await host.answers(CHANNELS, "y")
    await host.sees("Set it yourself on the Bot page")
    await host.answers(LOGIN, "n")
    assert await host.exit_code() == 0
    assert written(rig) == {}


async def test_an_outage_is_not_blamed_on_the_token(rig, portal):
    rig.front.fault_for = lambda request: Fault(503)
    host = Terminal(rig, "setup")
    await host.answers(PASTE, TOKEN)
    assert await host.exit_code() == 2
    assert "Discord is having trouble" in host.shown


async def test_an_old_token_in_the_environment_is_named(rig):
    (rig.folder / ".env").write_text(SAVED)
    for command in ("setup", "run"):
        assert await rig.exit_code(rig.launch(command, token="an.old.token")) == 2
    assert rig.log.count("DISCORD_TOKEN is set in the environment") == 2
    assert "Remove it there first" in rig.log


async def test_without_a_terminal_only_a_finished_set_up_goes_on(rig, portal):
    assert await rig.exit_code(rig.launch("setup", token="")) == 2
    assert "needs a terminal" in rig.log
    rig.launch("run", "--guided")
    await rig.until(lambda: rig.gateway.is_connected)
    assert portal.edits == []


async def test_doctor_names_a_switch(rig, portal):
    del portal.fields["integration_types_config"]["0"]
    assert await rig.exit_code(rig.launch("doctor")) == 0
    assert "turn Guild Install on" in rig.log
