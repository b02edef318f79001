"""A turn taken from the briefing, by tapping."""

import re

import pytest
from discord import app_commands

from bot.games.stars.rules.settings import Settings
from bot.rehearsal.world import add_server
from tests.server import Server, answers, controls, said


async def placed(server, seat=0):
    return str((await server.match()).allowance(seat).placed)


def menus(panel):
    return [control for control in controls(panel) if hasattr(control, "options")]


def option(panel, star):
    return {option.value: option.label for menu in menus(panel) for option in menu.options}[star]


async def pick(player, panel, star):
    (menu,) = [menu for menu in menus(panel) if star in [option.value for option in menu.options]]
    await player.user.select(panel, [star], custom_id=menu.custom_id)


async def tap(player, message, label):
    return answers(await player.user.click(message, label=label))[-1]


async def what_if(player, briefing, text):
    form = await player.user.click(briefing, label="What if…")
    return answers(await player.user.submit_modal(form, {"text": text}))[-1]


async def test_three_picks_and_place_make_a_slip_from_the_briefing(server):
    alpha, *_ = await server.start()
    await server.play("A5 H5", "B3 C5 D2")
    briefing = server.last(alpha)
    assert "4 for B." in briefing.attachments[0].description
    panel = await tap(alpha, briefing, "Bid")
    for star in "ICB":
        await pick(alpha, panel, star)
    assert "`I5 C5 B4`" in panel.content
    assert "Largest constellation: 2 stars → **5 stars** · 1st" in panel.content
    (picture,) = panel.message.attachments
    assert "In your slip: I C B. You would own: A B C H I." in picture.description
    assert await placed(server) == ""
    await alpha.user.click(panel, label="Place")
    assert await placed(server) == "I5 C5 B4"


async def test_the_menu_is_new_after_each_pick_and_counts_every_bid(server):
    alpha, *_ = await server.start()
    await server.play("B1", "B5")
    briefing = server.last(alpha)
    await alpha.send_dm("bid B2")
    panel = await tap(alpha, briefing, "Bid")
    assert option(panel, "B") == "B · size 1 · your stake 3 · 3 more to own"
    seen = [menus(panel)[0].custom_id]
    for star in "BABB":
        await server.env.advance_time(1)
        await pick(alpha, panel, star)
        seen.append(menus(panel)[0].custom_id)
    assert len(set(seen)) == len(seen)
    assert option(panel, "B") == "B · size 1 · your stake 6 with this slip · enough for now"
    await alpha.user.click(panel, label="1")
    assert option(panel, "B") == "B · size 1 · your stake 4 with this slip · 2 more to own"
    assert "not be enough for B" in panel.content
    await alpha.user.click(panel, label="Remove B")
    assert "`A5`" in panel.content


@pytest.mark.parametrize("most", [10, 999])
async def test_any_caps_fit_discords_five_rows(server, most):
    alpha, *_ = await server.start(star_maximum=most, round_maximum=100, buy_rounds="1")
    panel = await tap(alpha, server.last(alpha), "Bid")
    await pick(alpha, panel, "A")
    if most == 10:
        await alpha.user.click(panel, label="7")
    else:
        await pick(alpha, panel, "A7")
    assert "`A7`" in panel.content


async def test_a_what_if_goes_on_to_the_builder_within_the_caps(server):
    alpha, *_ = await server.start()
    welcome = server.last(alpha)
    assert "owned A B C D\n" in (await what_if(alpha, welcome, "a to d")).content
    await alpha.send_dm("bid A2")
    plan = await what_if(alpha, welcome, "A9 B5 C5 D9 E1")
    await alpha.user.click(plan, label="Make this my slip")
    assert "`A3 B5 C5 D5`" in plan.content
    assert "Trimmed from `A9 B5 C5 D9 E1`" in plan.content
    await alpha.user.click(plan, label="Place")
    assert await placed(server) == "A5 B5 C5 D5"
    assert not controls(await what_if(alpha, welcome, "E5"))


async def test_a_what_if_keeps_the_bids_that_its_slip_would_replace(server):
    alpha, *_ = await server.start(replace_slips=True)
    welcome = server.last(alpha)
    await alpha.send_dm("bid A5")
    panel = await tap(alpha, await what_if(alpha, welcome, "B5"), "Make this my slip")
    assert "`A5 B5`" in panel.content
    assert "Trimmed" not in panel.content


async def test_an_old_briefings_buttons_do_nothing_in_a_later_round(server):
    alpha, *_ = await server.start()
    welcome = server.last(alpha)
    plan = await what_if(alpha, welcome, "A5 B5")
    await server.play()
    for answer in (
        await tap(alpha, welcome, "Bid"),
        await what_if(alpha, welcome, "A5"),
        await tap(alpha, plan, "Make this my slip"),
    ):
        assert "was for round 1, and this is round 2" in answer.content
    assert "Round 1 has closed" in (await tap(alpha, welcome, "Finish round 1")).content
    assert not (await server.match()).done


async def test_a_substitute_starts_from_the_welcome(server):
    await server.start()
    await server.play("A5 B5")
    echo = server.world.member("Echo")
    await server.order("substitute", player="Alpha", to=echo, why="Left")
    (welcome,) = [post for post in server.posts(echo) if "Your confessional" in post.content]
    assert "Echo's stars (A B)" in welcome.attachments[0].description
    assert "Your slip for round 2" in (await tap(echo, welcome, "Bid")).content


async def test_done_twice_among_stand_ins_burns_nothing(server):
    alpha = server.world.member("Alpha")
    await server.command("setup")
    await server.command("add", player=alpha, stand_ins=1)
    await server.command("rules", schedule="manual", close_when_done=True)
    await server.command("start")
    await alpha.send_dm("A5 B5")
    await alpha.user.slash("done")
    question = answers(await alpha.user.slash("done"))[0]
    assert "Finish round 2, and lose 10 sparks?" in question.content
    again = await tap(alpha, server.last(alpha), "Finish round 2")
    match = await server.match()
    assert (match.round, match.last.sparks[0]) == (2, 110)
    await alpha.user.click(question, label="Finish round 2 and lose 10")
    assert "Round 2 has closed" in (await tap(alpha, again, "Finish round 2 and lose 10")).content
    match = await server.match()
    assert (match.round, match.last.sparks[0]) == (3, 100)


async def test_a_timed_close_offers_buy_to_those_who_can_still_pay(server):
    alpha, bravo, _ = await server.start(buy_rounds="1 2")
    await alpha.send_dm("bid A5 B5 buy")
    await server.to_deadline()
    assert "`buy`" not in server.last(alpha).content
    assert "`buy`" in server.last(bravo).content
    assert "`buy`" in server.last("announcements").content


async def test_a_chat_says_placed_once_for_each_slip(server):
    alpha, *_ = await server.start(stars_per_round=9)
    welcome = server.last(alpha)

    def times_said():
        return sum("✅" in post.content or "is placed" in post.content for post in alpha.user.dm_channel.history())

    assert "Placed" not in said(await alpha.user.slash("bid", bids="A1"))
    panel = await tap(alpha, welcome, "Bid")
    await pick(alpha, panel, "B")
    assert "Placed" not in said(await alpha.user.click(panel, label="Place"))
    await alpha.send_dm("C1")
    assert "Placed" not in said(await alpha.user.click(server.last(alpha), label="Place"))
    offer = answers(await alpha.user.slash("bid", bids="A1"))[0]
    assert "Placed" not in said(await alpha.user.click(offer, label="Place"))
    await server.order("bid", player="Alpha", bids="D1", why="By phone")
    assert "A host entered this for you. By Host. Reason: By phone" in server.last(alpha).content
    assert times_said() == 5
    other = Server(await add_server(server.env, "Planetarium"))
    await other.start([other.guild.add_member(alpha.user), other.world.member("Zulu")])
    which = answers(await alpha.user.slash("bid", bids="E1"))[0]
    assert "Placed" not in said(await alpha.user.click(which, label="Observatory"))
    assert times_said() == 6


async def test_no_example_in_a_players_command_is_under_the_minimum(server):
    commands = [command for command in server.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    players = [command for command in commands if not command.qualified_name.startswith("host")]
    texts = [option.description for command in players for option in command.parameters]
    texts += [field.example for form in server.bot.forms.values() for field in form.fields]
    totals = [sum(map(int, re.findall(r"\b[A-Z](\d+)\b", text))) for text in texts]
    assert min(total for total in totals if total) >= Settings().round_minimum


async def test_a_typed_done_asks_about_the_discard_only_once(server):
    alpha, *_ = await server.start(close_when_done=True)
    assert "10 sparks would be discarded" in await server.write(alpha, "done")
    finished = await alpha.user.click(server.last(alpha), label="Finish round 1 and lose 10")
    assert "You are done with round 1" in said(finished)
