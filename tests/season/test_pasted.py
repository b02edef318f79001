import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game import Player, Refusal
from bot.season import pasted

NAMES = ("Alpha", "Mary Ann", "Mary", "Player 2", "Player", "007", "Lee, Jr.", "🌟 Nova 🌟")
PLAYERS = [Player(account=number, name=name, username=f"user{number}") for number, name in enumerate(NAMES, 1)]


def read(text, players=PLAYERS):
    return {player.name: balance for player, balance in pasted.read(text, players).balances.items()}


def refusal(text, players=PLAYERS):
    with pytest.raises(Refusal) as refused:
        pasted.read(text, players)
    return str(refused.value)


@pytest.mark.parametrize(
    "text",
    [
        "Alpha 3, Mary Ann 5",
        "Alpha\t3\r\nMary Ann\t5\r\n",
        "Alpha 3 Mary Ann 5",
        "Alpha 3 garnets, and Mary Ann 5",
        'Player,Garnets\n"Alpha",3\n"Mary Ann",5.00',
        "Name Balance alpha: 3; MARY ANN = 5",
        "- Alpha - 3 garnets\n- Mary Ann - 5 💎",
        "<@1>3 <@!2> 5",
        "@user1 3 user2 5",
        "Alpha\tMary Ann\n3\t5",
        "Name Alpha Mary Ann 3 5",
    ],
)
def test_ways_to_write_two_balances(text):
    assert read(text) == {"Alpha": 3, "Mary Ann": 5}


def test_names_with_digits_commas_and_emoji():
    text = "Player 2 7 Player 4 007 1 Lee, Jr. -2 Nova 0 Mary 9"
    assert read(text) == {"Player 2": 7, "Player": 4, "007": 1, "Lee, Jr.": -2, "🌟 Nova 🌟": 0, "Mary": 9}


def test_every_mistake_is_listed():
    text = refusal("Alpha 2.5, Zed Two 4, Mary Ann, Mary 1, Mary 2, Nova 999999, <@99> 1, user4 1,000, Alpha Prime 3")
    for part in ("“Alpha 2.5”", "“Zed Two”", "after “Mary Ann”", "balance for “Mary”", "999999", "<@99>", "“000”"):
        assert part in text
    assert "“Alpha Prime”" in text


def test_a_spelling_that_fits_two_players_is_refused():
    twins = [Player(account=1, name="Sam 🌙", username="a"), Player(account=2, name="Sam 🌟", username="b")]
    assert "More than one player" in refusal("Sam 3", twins)
    assert read("Sam 🌟 3", twins) == {"Sam 🌟": 3}


@pytest.mark.parametrize("text", ["", ", ;", "Garnets", "Alpha +3", "Alpha ٣", "Alpha " + "9" * 5000, "Alpha\n3 4"])
def test_what_is_no_list_of_balances_is_refused(text):
    assert "No balance was changed" in refusal(text)


def test_a_quoted_mistake_stays_text():
    assert "@everyone" not in refusal("@everyone 3")


@given(st.permutations(PLAYERS), st.sampled_from(["\t", " ", ","]), st.sampled_from(["\n", " ", ", "]), st.data())
def test_any_two_columns_are_read_as_written(players, between, after, data):
    wanted = {player.name: data.draw(st.integers(3, 99)) for player in players}
    assert read(after.join(f"{name}{between}{balance}" for name, balance in wanted.items())) == wanted


def test_a_curled_apostrophe_is_an_apostrophe():
    players = [Player(account=1, name="O'Neil", username="user1")]
    assert read("O\N{RIGHT SINGLE QUOTATION MARK}Neil 4", players) == {"O'Neil": 4}


def mistakes(text):
    return [line.removeprefix("- ") for line in refusal(text).splitlines() if line.startswith("- ")]


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("Zed 4, Yan 5", "No seated player is called “Zed” or “Yan”."),
        ("Alpha 3, Zed", "No seated player is called “Zed”."),
        ("Alpha 3, Mary Ann", "There is no balance after “Mary Ann”."),
        ("Alpha 3, Lee, Jr.", "There is no balance after “Lee Jr.”."),
        ("Alpha 1,000", "There is no name before “000”."),
        ("Alpha 100001", "A balance is at most 100000 either way"),
    ],
)
def test_one_kind_of_mistake_is_told_once(text, mistake):
    (told,) = mistakes(text)
    assert told.startswith(mistake)


def test_a_refusal_gives_an_example_and_who_is_seated():
    text = refusal("Zed 4", PLAYERS[:2])
    assert pasted.EXAMPLE in text
    assert "Seated: Alpha and Mary Ann." in text


def test_the_largest_balance_either_way():
    assert read("Alpha 100000 and Mary −100000") == {"Alpha": 100_000, "Mary": -100_000}


def test_a_heading_that_was_passed_over_is_kept_for_the_preview():
    assert pasted.read("Name\tGarnets\nAlpha\t3", PLAYERS).heading == "Name Garnets"
