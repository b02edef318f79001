import re
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest

from bot.cogs.season.loading import season_of
from bot.game import Refusal
from bot.games.saturn.game import SATURN
from bot.rehearsal import guide, typed
from bot.rehearsal.feed import Feed
from bot.rehearsal.guest import Guest
from bot.rehearsal.table import _new_match, own_page, start_match, start_stars
from tests.cogs.test_hosted import files
from tests.server import finish_round, said


@pytest.fixture
async def guest(server):
    member = server.world.member("Guest")
    await start_stars(server.world, member)
    return Guest(server.world, member, "stars")


async def answer(guest, line):
    await guest.say(line)
    return guest.messages()[-1].content


async def finish(guest):
    """Tap the page's own button for it."""
    offers = (await guide.next_step(guest)).offers
    await guest.tap(offers[f"Finish round {(await guest.world.match()).round}"])


async def press(guest, id):
    await guest.tap(next(button for button in reversed(guest.buttons()) if button.control.startswith(id)))


def page_of(guest):
    return "".join(post["html"] for post in Feed(guest).posts())


async def test_a_guest_with_no_sparks_is_told_why_rounds_pass_and_one_tap_finishes_a_round(server):
    you = server.world.member("Guest")
    rival = server.world.member("Alpha")
    await server.command("setup")
    for player in (you, rival):
        await server.command("add", player=player)
    await server.command("rules", starting_sparks=20, round_minimum=1, end_sparks=1)
    await start_match(server.world, you)
    guest = Guest(server.world, you, "stars")
    await guest.say("bid A5 H5 I5 B5")
    await finish(guest)
    await finish_round(rival.user)
    assert "no sparks, so this round does not wait" in guest.messages()[-1].content
    await finish_round(rival.user)
    assert "this round sells them, so it waits" in guest.messages()[-1].content
    step = await guide.next_step(guest)
    assert "no sparks, so rounds pass without you" in step.text
    assert list(step.offers) == ["Buy", "Finish round 3"]
    await finish(guest)
    assert "You are done with round 3" in guest.messages()[-1].content


@pytest.mark.parametrize("fraction", [0.0002, 0.0007])
async def test_a_quick_tap_is_not_taken_for_one_sent_before_the_last_close(server, fraction):
    you = server.world.member("Guest")
    await server.command("setup")
    await server.command("add", player=you, stand_ins=1)
    await server.command("rules", starting_sparks=20, round_minimum=1, end_sparks=1)
    await start_match(server.world, you)
    guest = Guest(server.world, you, "stars", clock=lambda: 0)
    await server.env.advance_time(1 + fraction)
    await guest.say("bid A5 H5 I5 B5")
    await finish(guest)
    assert (await server.match()).round == 3
    await guest.prepare_to_act()
    await finish(guest)
    assert (await server.match()).round > 3


async def test_only_the_bots_own_question_accepts_a_loss(server, guest):
    await finish(guest)
    await finish(guest)
    assert (await server.match()).round == 1
    await press(guest, "done:")
    assert (await server.match()).round == 2


async def test_an_offer_is_not_placed_until_it_is_taken(server, guest):
    await guest.say("bid A5 H5")
    await guest.say("maybe B2?")
    assert "Not placed yet: B2." in (await guide.next_step(guest)).text
    await press(guest, "place:")
    assert "Your bid is in" in (await guide.next_step(guest)).text


async def test_no_host_is_promised_and_the_guests_own_words_stay(guest):
    for line in ("help", "/privacy", "hosts may I have a hint", "is the moon cheese?", "do ties get garnets"):
        await guest.say(line)
    page = page_of(guest)
    assert re.findall(r"(?i)\w* ?\bhosts?\b.{,9}", page) == ["hosts may I ha", "a host, and thi"]
    assert page.count("I have no answer") == 1
    assert "Tied leaders" in Feed(guest).posts()[-1]["html"]
    assert "Ask the hosts" not in page
    assert "<li>The rest is your diary.</li>" in page
    assert "<li>For more, send <code>help</code>.</li>" in page


async def test_a_stand_in_is_marked_once_in_the_report_and_always_in_the_export(server):
    await server.command("setup")
    await server.command("add", stand_ins=3)
    await server.host.slash(server.general, "season challenge", channel=server.general, candidate="Vega")
    (page,) = files(server, await server.host.slash(server.general, "stars report")).values()
    assert page.count("(computer)") == 1
    assert "<li>Vega placed" in page
    exported = files(server, await server.world.command("export"))
    assert "Vega (computer) placed" in exported["moves.csv"]
    assert "Vega (computer) against" in exported["result.txt"]


async def test_the_death_match_is_asked_for_once_and_played_here_against_the_strong_stand_in(server, guest):
    await server.command("cancel")
    await server.host.click(server.general.history(viewer=server.host)[-1], label="Confirm")
    await server.host.slash(server.general, "season challenge", channel=server.general, candidate="Guest")
    assert page_of(guest).count('"season.pick:') == len((await season_of(server.bot, server.guild.id)).latest.choices)
    await press(guest, "season.pick:")
    await press(guest, "season.picked:")
    table = await server.bot.hosting.latest(SATURN, server.guild.id)
    assert table.state.opened.options.level == "strong"
    assert "in this chat" in page_of(guest)
    assert "#general" not in page_of(guest)
    assert "the hosts pick" not in page_of(guest)
    await guest.say("/saturn cancel")
    assert re.search("❌ That needs a host.*/saturn resign", Feed(guest).posts()[-1]["html"])
    await guest.say("/saturn resign")
    await press(guest, "saturn.which:resign")
    await press(guest, "season.words:")
    await guest.fill_in("Thank you, hosts.")
    assert "Thank you, hosts." in page_of(guest)


async def test_a_table_that_the_guest_opens_has_no_seat_left_open(server, guest):
    with pytest.raises(Refusal, match="/saturn start"):
        await guest.say("/saturn")
    await guest.say("/saturn start players 3")
    assert len((await server.bot.hosting.latest(SATURN, server.guild.id)).state.players) == 3


async def test_finishing_over_an_offer_asks_once(guest):
    await guest.say("bid A5 H5")
    await guest.say("maybe B2?")
    assert guide.drafts(guest, await guest.world.match()) == []
    await finish(guest)
    assert "B2" in guest.messages()[-1].content
    await press(guest, "done:")
    assert (await guest.world.match()).round == 2


async def test_a_clock_tells_todays_time_and_holds_up_no_tap_and_every_table_counts():
    async with _new_match("saturn", 1) as guest:
        world = guest.world
        assert abs(world.env.now() - datetime.now(UTC)) < timedelta(minutes=10)
        await guest.say("/saturn start stand_ins 1 first guest clock 1m")
        table = (await world.bot.hosting.latest(SATURN, world.guild.id)).state
        assert table.position.moves == ()
        assert f"{table.deadline.astimezone():%d %b %H:%M}" in page_of(guest)
        assert "UTC" not in page_of(guest)
        await guest.say("/saturn cancel")
        await press(guest, "saturn.which:")  # the newer table
        assert (await guide.next_step(guest)).offers == {}
        await guest.say("/saturn cancel")
        assert (await guide.next_step(guest)).text == "The game is over."


async def test_a_rehearsal_on_a_server_names_its_play_garnets(server):
    alpha = server.world.member("Alpha")
    await server.command("setup")
    await server.command("add", player=alpha, stand_ins=1)
    await server.command("rules", buy_rounds="1")
    await server.command("start")
    assert "Play garnets: **3**" in await server.slash(alpha, "status")
    balance = await server.slash(alpha, "garnets balance")
    assert "has 0 garnets" in balance
    assert "a rehearsal, where the seat has 3 play garnets" in balance
    await server.write(alpha, "buy")
    await server.close()
    assert "0 play garnets" in said(await alpha.user.slash("garnets history"))
    assert "play garnets" not in await server.slash(server.host, "garnets balance")


async def test_the_opening_agrees_with_itself(guest):
    assert "Your confessional" in guest.messages()[0].content
    assert "3 garnets" in await answer(guest, "/garnets balance")
    assert "Garnets: 3" in (await answer(guest, "/status")).replace("*", "")
    await guest.say("/stars rules")
    everything = "\n".join(message.content for message in guest.messages())
    assert "Rounds close once everyone has said `/done`" in everything
    assert "Round 1 closes once everyone is `/done`." in everything
    assert not any(words in everything for words in ("24 hours", "by hand", "a host closes", "play garnets"))


async def test_what_the_guest_writes_stays_text(guest):
    await guest.say("<script>x</script> [a](javascript:x) <@1> <t:99999999999999999:f>")
    assert "&lt;script&gt;x&lt;/script&gt; [a](javascript:x) @unknown" in page_of(guest)


async def test_commands_are_read_from_one_line(guest):
    def read(line):
        command = typed.Line(line, guest.commands(), {"guest": guest.member})
        return command.name, command.read()

    assert read("/Saturn place large outer 1") == ("saturn place", {"move": "large outer 1"})
    assert read("/saturn place small inner 2 preview:yes")[1] == {"move": "small inner 2", "preview": True}
    assert read("/saturn start stand_ins:2 first: @Guest")[1] == {"stand_ins": 2, "first": guest.member}
    for spelling in ("stand_ins 3", "Stand-ins=3", "stand ins : 3", "standins 3"):
        assert read(f"/saturn start {spelling} marks off")[1] == {"stand_ins": 3, "marks": False}
    for words in ("small inner 2 preview", "preview small inner 2", "move small inner 2 preview:true"):
        assert read(f"/saturn place {words}")[1] == {"move": "small inner 2", "preview": True}
    for words in ("A5 B5 round 2", "round 2 A5 B5", "round:2, A5 B5", "round 2: A5 B5", "A5 B5 for round 2"):
        assert read(f"/bid {words}")[1] == {"bids": "A5 B5", "round": "2"}
    assert read("/bid A5 in every round")[1] == {"bids": "A5", "round": "every"}
    assert read("/saturn place preview no small inner 2")[1] == {"move": "small inner 2", "preview": False}
    assert read("/garnets give amount 3 guest")[1] == {"player": guest.member, "amount": 3}
    assert read("/stars whatif bids A5 B5")[1] == {"bids": "A5 B5"}
    refused = {
        "/nothing": "no such command",
        "/season undo": "no such command",
        "/done now": "Leave out “now”. The form is /done$",
        "/saturn place": "Add move.* The form is /saturn place move:… preview:…",
        "/saturn start 3": "stand_ins:…",
        "/saturn start clock": "Add a value for clock",
        "/saturn start stand_ins:two": "whole number",
        "/saturn place small inner 2 preview:maybe": "yes or no",
        "/saturn start mode:loud": "classic or open",
        "/bid A5 bids:B5 round:2": "Leave out",
    }
    for line, why in refused.items():
        with pytest.raises(Refusal, match=why):
            read(line)


async def test_a_command_suggests_its_options_and_their_values(guest):
    async def lines(begun):
        return [suggestion.line for suggestion in await guest.suggestions(begun)]

    assert await lines("/rul") == ["/saturn rules ", "/stars rules "]
    assert await lines("/bid") == ["/bid bids:", "/bid round:"]
    assert await lines("/bid A5 ") == ["/bid A5 round:"]
    assert await lines("/saturn start sta") == ["/saturn start stand_ins:"]
    assert (await lines("/saturn start level:"))[:2] == ["/saturn start level:easy ", "/saturn start level:strong "]
    assert (await lines("/saturn start marks:n"))[0] == "/saturn start marks:no "
    assert (await lines("/saturn start mode o"))[0] == "/saturn start mode open "
    await guest.say("/saturn start stand_ins 1 first guest")
    assert await lines("/saturn place la in 3") == [
        "/saturn place large inner 3 ",
        "/saturn place la in 3 preview:",
    ]


async def test_only_the_page_itself_is_answered():
    async with own_page("saturn", 1) as site, aiohttp.ClientSession() as session:

        async def send(order, **headers):
            async with session.post(site.url + "act", json=order, headers=headers) as response:
                return response.status, await response.text()

        rules = {"do": "say", "text": "/saturn rules"}
        assert (await send(rules))[0] == 200
        assert (await send(rules, Host="elsewhere.invalid"))[0] == 403
        assert (await send(rules, Origin="http://elsewhere.invalid"))[0] == 403
        assert (await send({"do": "dance"}))[0] == 400
        assert "That post has gone" in (await send({"do": "tap", "post": "1"}))[1]
        assert "at most 40" in (await send({"do": "say", "text": "/saturn place " + "x" * 41}))[1]
