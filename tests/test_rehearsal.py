import aiohttp
import pytest

from bot.game import Refusal
from bot.rehearsal import guide, typed
from bot.rehearsal.feed import Feed
from bot.rehearsal.guest import Guest
from bot.rehearsal.table import own_page, start_match, start_stars
from tests.server import finish_round, said


@pytest.fixture
async def guest(server):
    member = server.world.member("Guest")
    await start_stars(server.world, member)
    return Guest(server.world, member, "stars")


async def answer(guest, line):
    await guest.say(line)
    return guest.messages()[-1].content


async def take(guest, label):
    """Tap one of the page's own buttons."""
    (offer,) = [offer for offer in (await guide.next_step(guest)).offers if offer.label == label]
    await guest.tap(offer.post, offer.control, None)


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
    await take(guest, "Done")
    await finish_round(rival.user)
    assert "no sparks, so this round does not wait" in guest.messages()[-1].content
    await finish_round(rival.user)
    assert "this round sells them, so it waits" in guest.messages()[-1].content
    step = await guide.next_step(guest)
    assert "no sparks, so rounds pass without you" in step.text
    assert [offer.label for offer in step.offers] == ["Buy", "Done"]
    await take(guest, "Done")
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
    await take(guest, "Done")
    assert (await server.match()).round == 3
    await guest.prepare_to_act()
    await take(guest, "Done")
    assert (await server.match()).round > 3


async def test_done_asks_once_before_sparks_are_lost(server, guest):
    await take(guest, "Done")
    assert (await server.match()).round == 1
    await take(guest, "Finish round 1 and lose 10")
    assert (await server.match()).round == 2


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
    page = "".join(post["html"] for post in Feed(guest).posts())
    assert "&lt;script&gt;x&lt;/script&gt; [a](javascript:x) @unknown" in page


async def test_commands_are_read_from_one_line(guest):
    def read(line):
        name, rest = typed.command_in(line, guest.commands())
        return name, typed.options_in(rest, guest.commands()[name], {"guest": guest.member})

    assert read("/Saturn place large outer 1") == ("saturn place", {"move": "large outer 1"})
    assert read("/saturn place small inner 2 preview:yes")[1] == {"move": "small inner 2", "preview": True}
    assert read("/saturn start stand_ins:2 first: @Guest")[1] == {"stand_ins": 2, "first": guest.member}
    refused = {
        "/nothing": "no such command",
        "/done now": "takes nothing",
        "/saturn place": "Add move",
        "/saturn start stand_ins:two": "whole number",
        "/saturn start mode:loud": "classic or open",
        "/bid A5 bids:B5 round:2": "leave out",
    }
    for line, why in refused.items():
        with pytest.raises(Refusal, match=why):
            read(line)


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
