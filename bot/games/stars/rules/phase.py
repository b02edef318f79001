"""The stages of a match."""

from enum import Enum


class Phase(Enum):
    """Each value completes the sentence "Right now ..."."""

    BIDDING = "a round is open"
    REVIEW = "the round is closed and waits for the host's reveal"
    FINALE = "the bidding is over and the result is being revealed"
    VOTING = "the token holders are voting"
    DECIDING = "the host has to settle a tie for elimination"
    FINISHED = "the match is over"
    CANCELLED = "the match is cancelled"

    @property
    def is_sealed(self) -> bool:
        return self in (Phase.BIDDING, Phase.REVIEW)

    @property
    def is_timed(self) -> bool:
        return self in (Phase.BIDDING, Phase.VOTING)

    @property
    def is_over(self) -> bool:
        return self in (Phase.FINISHED, Phase.CANCELLED)
