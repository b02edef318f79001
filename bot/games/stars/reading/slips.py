"""Reading a typed message. Bids are final, so only a message that is nothing but a slip is placed."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.game import Refusal
from bot.games.stars.reading import among_words, symbols
from bot.games.stars.reading.known import Known
from bot.games.stars.reading.phrasing import Table
from bot.games.stars.reading.readings import EXAMPLE, explained, named_twice
from bot.games.stars.reading.readings import Reading as Reading
from bot.games.stars.reading.scanner import Scan, scan
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.settings import Settings

_ALSO_ENGLISH = re.compile(r"(?i)(?<!round )#[0-9]|(?:for|to) (?-i:u)\b|^a [0-9] [vx] [0-9]")  # "#1", "a 2 v 1"
_UNITS_OF_TIME = set("YWDHMS")
_OPENS_AS_ADDITION = re.compile(r"(?i)(?:also|and|plus)\b|\+")


def read(
    text: str, round: int, settings: Settings, *, meant: bool = False, known: Callable[[], Known] = Known
) -> Reading:
    """Read any text, in linear time. `meant` says that it is known to be a bid, as after `/bid`.

    A plain slip needs nothing `known` of the match, so its receipt does not wait for that.
    """
    spelled = symbols.with_plain_letters(text)
    found = scan(spelled, settings)
    if found.talk or found.strays or not (found.pairs or found.buys):
        return among_words.read(spelled, Table(round, settings, known()), meant)
    if spelled != text:
        found.doubts.append("I read some of those characters as the letters that they look like.")
    if symbols.may_show_doubt(spelled):
        found.doubts.append("The emoji or marks in that may mean that you are not sure.")
    is_lone = len(found.pairs) < 2 and not (meant or found.starts_with_bid_word)
    if is_lone or _ALSO_ENGLISH.search(text) or _may_be_no_amounts(found):
        found.doubts.append("That may not be meant as a bid.")
    if settings.replace_slips and _OPENS_AS_ADDITION.match(found.text):
        found.doubts.append("That reads like an addition.")
    return _slip(found, round)


def read_exact(text: str, round: int, settings: Settings) -> Slip:
    """A slip from a sheet or a host, where nobody can be asked: all of the text must read as one."""
    found = scan(text, settings)
    if found.talk or found.strays or not (found.pairs or found.buys):
        raise Refusal(f"I can't read that as a slip. {EXAMPLE}")
    if found.label_is_certain and found.round_or_star is not None:
        _, labelled_round = found.pairs.pop(found.round_or_star)
        found.rounds.append(labelled_round)
    if fault := _fault(found, found.pairs):
        raise Refusal(fault)
    if wrong_total := _wrong_total(found, found.pairs):
        raise Refusal(f"{wrong_total} Check them and send the slip again.")
    if found.doubts:
        raise Refusal(f"{found.doubts[0]} {EXAMPLE}")
    if any(number != round for number in found.rounds):
        raise Refusal(f"That names round {found.rounds[0]}, but it is for round {round}.")
    return Slip(bids=dict(found.pairs), buy=bool(found.buys))


def _may_be_no_amounts(found: Scan) -> bool:
    """A number before a letter may be a measure (`2h 5m`), a word (`4 U`) or a place in a list (`1: A, 2: B`)."""
    letters = found.after_numbers
    is_a_time = set(letters) <= _UNITS_OF_TIME
    is_a_list = sorted(amount for _, amount in found.pairs) == list(range(1, len(letters) + 1))
    return bool(letters) and (is_a_time or is_a_list or any(letter.islower() or letter == "U" for letter in letters))


def _slip(found: Scan, round: int) -> Reading:
    readings = [found.pairs]
    place = found.round_or_star
    if place is not None and (len(found.pairs) > 1 or found.buys):
        _, number = found.pairs[place]
        without = found.pairs[:place] + found.pairs[place + 1 :]
        if number == round:
            readings.append(without)
        elif found.label_is_certain:
            found.rounds.append(number)
            readings = [without]
        if number <= round + 1 and not found.rounds:
            found.doubts.insert(0, f"R{number} could be the round, or a bid on star R.")
    sound = [pairs for pairs in readings if not _fault(found, pairs)]
    if not sound:
        return explained(_fault(found, readings[0]), replace(found, pairs=readings[-1]))
    sound = [pairs for pairs in sound if not _wrong_total(found, pairs)] or sound
    if wrong_total := _wrong_total(found, sound[0]):
        found.doubts.insert(0, wrong_total)
    if found.question:
        found.doubts.append("That reads like a question.")
    slips = tuple(Slip(bids=dict(pairs), buy=bool(found.buys)) for pairs in sound)
    if found.buy_may_be_verb:
        found.doubts.append("`buy` trades garnets for sparks, but you may have meant only to bid.")
        slips += (Slip(bids=dict(sound[0])),)
    named_round = min(found.rounds, default=None)
    if found.doubts:
        return Reading("offer", slips, note=found.doubts[0], round=named_round)
    return Reading("place", slips, round=named_round)


def _fault(found: Scan, pairs: list[tuple[str, int]]) -> str | None:
    if twice := named_twice(pairs):
        return twice
    if len(set(found.rounds)) > 1:
        return "That names more than one round. Send one slip, for the open round."
    if found.buys > 1:
        return "Sparks can be bought only once a round. Write `buy` once."
    return None


def _wrong_total(found: Scan, pairs: list[tuple[str, int]]) -> str | None:
    total = sum(amount for _, amount in pairs)
    wrong = [said for said in found.totals if said != total]
    return f"Those bids add up to {total}, not {wrong[0]}." if wrong else None
