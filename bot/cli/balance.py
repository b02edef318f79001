"""`balance`: Saturn's torque checker."""

import json
import re
from argparse import ArgumentParser, Namespace

from bot.files import located
from bot.game import Refusal
from bot.games.saturn.rules.balance import rest
from bot.games.saturn.rules.board import EXAMPLE, RINGS, Ball, Board, Loads, standard_board
from bot.text import clean

_NUMBER = r" *([-+]?[0-9]{1,3}) *"


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("balls", nargs="*", metavar="BALL", help=f'a size, a ring and a hole, like "{EXAMPLE}"')
    parser.add_argument("--lean", default="0,0,0", metavar="A,B,C", help="the starting loads, like --lean=-2,0,3")
    parser.add_argument("--json", action="store_true", help="print only JSON")


def main(options: Namespace) -> None:
    board = standard_board()
    lean = _read_lean(options.lean)
    loads = board.loads(_read_balls(board, options.balls), lean)
    found = rest(board, loads)
    figures: dict[str, list[float]] = {
        "loads": list(loads),
        "joint_deg": [round(angle, 6) for angle in found.joint_deg],
        "clearance_mm": [round(gap, 6) for gap in found.clearance_mm],
    }
    if options.json:
        print(json.dumps({"valid": found.grounded is None, **figures}))
        return
    print(f"valid: no, the {RINGS[found.grounded - 1]} ring comes down" if found.grounded else "valid: yes")
    for name, values in figures.items():
        numbers = ", ".join(f"{round(value, 3):g}" for value in values)
        print(f"{name}: {numbers}")


def _read_lean(text: str) -> Loads:
    found = re.fullmatch(f"{_NUMBER},{_NUMBER},{_NUMBER}", text)
    if not found:
        raise Refusal("--lean must be three whole numbers, like --lean=-2,0,3.")
    return int(found[1]), int(found[2]), int(found[3])


def _read_balls(board: Board, texts: list[str]) -> list[Ball]:
    balls: list[Ball] = []
    for text in texts:
        with located(f'"{clean(text)}"'):
            ball = board.read_ball(text)
        if any(other.spot == ball.spot for other in balls):
            raise Refusal(f'"{ball}": That hole has a ball already. Give each hole once.')
        balls.append(ball)
    return balls
