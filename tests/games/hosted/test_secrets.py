"""Who reads a submission, and when."""

import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.games.hosted import confessional
from tests.games.hosted.desk import MATCH, Desk, collecting
from tests.season.desk import ALPHA, BRAVO, CHARLIE, HOUR, has, ids, labels, refused

SEALED = st.text(min_size=1, max_size=1100) | st.sampled_from(["x" * 1000, "x" * 1001, "private"])


def seen_by_a_rival(first, second):
    """Bravo plays, hosts, and reads the host log. Alpha and Charlie submit both texts in every way."""
    desk = collecting()
    steps = [
        lambda: desk.say(ALPHA, "submit something"),
        lambda: desk.say(ALPHA, f"submit {first}"),
        lambda: desk.say(ALPHA, second),
        lambda: desk.say(ALPHA, f"hosts {first}", is_a_call=True),
        lambda: desk.say(CHARLIE, f"Perhaps {second[:900]}"),
        lambda: desk.accept(CHARLIE, 5),
        lambda: desk.say(CHARLIE, first, meant=True),
        lambda: desk.order("pause"),
        lambda: desk.order("resume"),
        lambda: desk.wait(3 * HOUR),
        lambda: desk.wait(2 * HOUR),
        lambda: desk.say(ALPHA, f"submit {second}", sent=desk.now - 2 * HOUR),
        lambda: desk.order("bid", player="Alpha", text=f"Also {first[:900]}"),
        desk.collect,
        lambda: desk.say(ALPHA, f"submit Again {second[:900]}"),
        lambda: desk.order("cancel"),
    ]
    seen = []
    for step in steps:
        step()
        seen += [post for post in desk.posts if post.to in (ANNOUNCEMENTS, HOST_LOG) and not post.secret]
        seen += [post.if_withheld for post in desk.posts if post.if_withheld]
        seen += [*desk.posts_to(BRAVO), desk.panel(has_stake=True), desk.match.view]
        seen.append(desk.act(confessional.status, BRAVO))
    return seen


@settings(max_examples=20)
@given(SEALED, SEALED)
def test_matches_that_differ_only_in_sealed_text_look_the_same_to_a_host_who_plays(first, second):
    assert seen_by_a_rival(first, second) == seen_by_a_rival("red", "blue")


def test_the_panel_shows_who_is_missing_and_only_a_host_with_no_stake_what_was_sent():
    desk = collecting()
    desk.say(ALPHA, "submit zebra")
    assert has(desk.panel().text, "Missing: Bravo and Charlie.", "**Alpha**", "> zebra")
    assert desk.panel(has_stake=True).text.endswith("Missing: Bravo and Charlie.")
    desk.say(BRAVO, "submit red")
    desk.say(CHARLIE, "submit blue")
    assert "Everyone has submitted" in desk.panel().text


def test_the_panel_has_a_button_for_each_next_step():
    desk = Desk()
    between_rounds = ["Collect submissions", "Record a result", "Refresh", "Check"]
    assert labels(desk.panel()) == between_rounds
    desk.collect()
    assert ids(desk.panel())[:2] == [f"hosted:close:{MATCH}:1.open", f"hosted:pause:{MATCH}:1.open"]
    desk.order("close")
    assert "Publish round 1" in labels(desk.panel())
    desk.publish()
    assert labels(desk.panel()) == between_rounds


def test_at_the_close_the_hosts_get_each_submission_with_its_time_and_a_sheet_that_stays_text():
    desk = collecting()
    desk.wait(2 * HOUR)
    sent = desk.now - HOUR
    desk.say(BRAVO, "submit =SUM(1,2)\ntwo", sent=sent)
    desk.order("bid", player="Alpha", text="red")
    desk.order("close")
    post = desk.posts_to(HOST_LOG)[-1]
    assert has(post.text, "**Alpha**", f"**Bravo** · <t:{int(sent.timestamp())}:f>", "> two", "Nothing from Charlie")
    assert (post.secret, post.pings_hosts, ids(post)) == (True, True, [f"publish:{MATCH}:1"])
    assert list(csv.reader(io.StringIO(post.files["round-1.csv"])))[1:4] == [
        ["1", "Alpha", "2027-03-01 02:00:00", "red", "Host"],
        ["1", "Bravo", "2027-03-01 01:00:00", "'=SUM(1,2)\ntwo", ""],
        ["1", "Charlie", "", "", ""],
    ]


def test_a_round_is_published_once_after_its_close_as_plain_text_and_alone():
    desk = collecting()
    desk.say(ALPHA, "submit @everyone **red**")
    desk.order("close")
    desk.collect()
    desk.say(BRAVO, "submit zebra")
    for number in (0, 2, 3):
        with refused("Only a round that has closed"):
            desk.publish(number)
    desk.publish(1)
    assert desk.announced.splitlines()[1:] == [
        "**Alpha**",
        "> @\u200beveryone \\*\\*red\\*\\*",
        "Nothing from Bravo, Charlie and Vega.",
    ]
    with refused("published already"):
        desk.publish(1)
