"""Recording the result of a Main Match that the hosts scored, and taking it back."""

import pytest

from bot.game import Entry
from bot.season.episode import Stage
from tests.season.desk import (
    ALPHA,
    BRAVO,
    CAST,
    CHARLIE,
    DELTA,
    ECHO,
    FOXTROT,
    RIGEL,
    VEGA,
    Desk,
    after_result,
    crowned,
    has,
    over,
    picking,
    refused,
    result,
)

OUTCOME = ("Alpha and bravo", "Echo", "Alpha +3, Charlie -1, Delta 0")


def by_hand(**standing):
    desk = Desk()
    desk.start_main_match(scored_by_hosts="Open *Pass*", **standing)
    return desk


def mistakes(desk, *typed):
    with refused("Nothing was recorded") as refusal:
        desk.record(*typed)
    return [line for line in str(refusal.value).splitlines() if line.startswith("- ")]


def test_the_preview_is_what_everyone_is_told():
    desk = by_hand()
    preview = desk.record(*OUTCOME)
    assert preview.splitlines() == [
        "## 🏁 Episode 1: Open \\*Pass\\*",
        "🛡️ Tokens of Life: **Alpha** and **Bravo**",
        "Elimination candidate: **Echo**",
        "💎 Alpha +3, Charlie -1",
    ]
    assert desk.announced == desk.logged == preview
    assert all(has(desk.told(player), preview, "In **Observatory**") for player in (ALPHA, BRAVO, CHARLIE, ECHO))
    assert (desk.told(ALPHA).count(preview), desk.told(DELTA)) == (1, "")


def test_the_result_belongs_to_the_running_match_and_pays_in_its_name():
    desk = by_hand()
    match = desk.episode.id
    desk.record(*OUTCOME)
    (episode,) = desk.season.episodes
    assert (episode.id, episode.main_match, episode.result) == (match, match, result())
    reason = "Episode 1: Open *Pass*"
    assert desk.entries == [Entry(1, "Alpha", 3, reason), Entry(3, "Charlie", -1, reason)]


def test_with_no_match_before_it_a_result_begins_an_episode():
    desk = by_hand()
    desk.record(ALPHA)
    desk.eliminate(ECHO)
    assert desk.record(candidate=DELTA, garnets="Bravo 2").startswith("## 🏁 Episode 2: the result")
    assert (desk.episode.main_match, desk.episode.result) == (None, result(CAST[:4], (), DELTA))
    assert desk.entries == [Entry(2, "Bravo", 2, "Episode 2: the Main Match")]


def test_either_the_winners_or_the_candidate_may_be_left_out():
    assert Desk().record(ALPHA).endswith("**Alpha**\nElimination candidate: nobody")
    assert Desk().record(candidate=ECHO).endswith("Life: nobody\nElimination candidate: **Echo**")
    assert mistakes(Desk(), "", "", "Alpha 1") == ["- Name the `winners`, the `candidate`, or both."]


@pytest.mark.parametrize("typed", ["Alpha,Bravo", "<@1> & @user2", "ALPHA; Bravo, Alpha", "Alpha\nBravo"])
def test_names_are_read_however_they_are_listed(typed):
    desk = Desk()
    desk.record(typed)
    assert desk.episode.tokens == (ALPHA, BRAVO)


def test_a_name_may_hold_a_comma_and_a_shared_one_is_refused():
    names = ("Smith, Jo", "Kim 🌟", "Kim 🔥")
    cast = [player.model_copy(update={"name": name}) for player, name in zip(CAST, names, strict=False)]
    desk = Desk(cast=cast)
    assert mistakes(desk, "Kim") == ["- More than one player answers to “Kim”. Use a mention or a username."]
    desk.record("Smith, Jo, Kim 🔥")
    assert desk.episode.tokens == (cast[0], cast[2])


def test_every_mistake_is_listed_at_once():
    desk = Desk(cast=(*CAST, VEGA))
    desk.start_main_match(scored_by_hosts="Open Pass", has_open_round=True)
    paid = "Alpha 1, Alpha 2, Bravo 2.5, Charlie +100001, Vega (computer) 1, Delta"
    assert sorted(mistakes(desk, "Zulu, Alpha", "Alpha, Yankee, Echo", paid)) == [
        "- A payout is at most 100000 either way, unlike “Charlie +100001”.",
        "- A round of submissions is still open. End it with `/host close`.",
        "- Alpha can't be both a winner and the candidate.",
        "- Garnets come in whole numbers, unlike “Bravo 2.5”.",
        "- No seated player is called “Yankee”.",
        "- No seated player is called “Zulu”.",
        "- There is more than one payout for “Alpha”.",
        "- There is no number of garnets after “Delta”.",
        "- There is only one elimination candidate. Settle any tie first.",
        "- Vega is a stand-in, and has no garnets.",
    ]


def test_missing_winners_are_listed_beside_other_mistakes():
    assert mistakes(Desk(), "", "", "Zulu 1") == [
        "- Name the `winners`, the `candidate`, or both.",
        "- No seated player is called “Zulu”.",
    ]


def test_a_host_can_type_a_stand_ins_short_name_which_is_stored_in_full():
    desk = Desk(cast=(*CAST, VEGA, RIGEL))
    assert "**Alpha** and **Vega**\nElimination candidate: **Echo**" in desk.record("Alpha, vega", ECHO)
    assert desk.episode.tokens == (ALPHA, VEGA)
    desk.challenge(opponent="RIGEL")
    assert (desk.episode.opponent, "computer" in desk.announced) == (RIGEL, False)
    assert desk.standings().count("(computer)") == 1


def test_a_mistake_is_told_once_with_the_names_to_choose_from():
    desk = over()
    assert mistakes(desk, "Echo", "Echo") == ["- No seated player is called “Echo”."]
    with refused("The players are Alpha, Bravo, Charlie and Delta"):
        desk.record(ECHO)


def test_a_result_waits_for_whatever_is_running():
    scores_itself = Desk()
    scores_itself.start_main_match()
    for desk, why in (
        (scores_itself, "scores itself"),
        (picking(), "has no loser yet"),
        (crowned(), "has its champion"),
        (Desk(cast=(ALPHA,)), "at least 2 players"),
    ):
        with refused(why):
            desk.record(ALPHA)


def test_a_challenge_waits_for_the_result():
    with refused("Record it with `/season result`"):
        by_hand().challenge(candidate=ECHO)


def test_the_preview_warns_of_a_debt():
    preview = Desk().record(ALPHA, garnets="Alpha -3, Bravo -5")
    assert preview.endswith("Bravo -5\n⚠️ That leaves Bravo a debt of 1 garnet.")
    assert "Foxtrot a debt of 2 garnets" in Desk(cast=(ALPHA, FOXTROT)).record(ALPHA, garnets="Foxtrot -2")


def test_a_host_with_a_stake_learns_of_no_private_gift_from_a_debt():
    desk = Desk(gifts="private")
    desk.give(BRAVO, CHARLIE, 4)
    assert "debt" not in desk.record(ALPHA, garnets="Bravo -1", by=ALPHA)


def test_the_preview_warns_that_it_ends_an_episode_with_no_loser():
    assert after_result().record(ALPHA).startswith("⚠️ Episode 1 has no loser, and this ends it")
    assert "⚠️" not in over().record(ALPHA)


def test_the_token_the_gift_rules_and_the_pick_follow_as_after_any_main_match():
    desk = Desk()
    desk.record(*OUTCOME)
    with refused("could still be eliminated"):
        desk.give(CHARLIE, ALPHA, 1)
    desk.token(CHARLIE)
    desk.give(CHARLIE, ALPHA, 1)
    desk.challenge()
    assert (desk.episode.candidate, desk.episode.choices) == (ECHO, (DELTA,))


def test_undo_takes_the_payouts_back_and_the_match_runs_again():
    desk = by_hand()
    desk.record(*OUTCOME)
    assert has(desk.undo(), "takes back episode 1's result", "Alpha: -3, leaving 3", "Charlie: +1, leaving 5")
    assert desk.entries == [Entry(1, "Alpha", -3, "Result taken back"), Entry(3, "Charlie", 1, "Result taken back")]
    assert desk.stage is Stage.MAIN_MATCH
    assert [player for player in CAST if "correction" in desk.told(player)] == [ALPHA, BRAVO, CHARLIE, ECHO]


def test_undo_leaves_no_episode_where_there_was_no_match():
    desk = Desk()
    desk.record(*OUTCOME)
    desk.undo()
    assert desk.season.episodes == []


@pytest.mark.parametrize("go_on", [lambda desk: desk.record(ALPHA), Desk.final], ids=["result", "final"])
def test_an_earlier_match_is_closed_to_corrections_until_that_is_taken_back(go_on):
    desk = over()
    go_on(desk)
    with refused("A later episode has been played"):
        desk.correct(None)
    desk.undo()
    desk.correct(None)
    assert desk.roster == CAST
