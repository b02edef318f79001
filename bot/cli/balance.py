"""`balance`: Saturn's torque checker."""

import json
import re
from argparse import ArgumentParser, Namespace

from bot.game import Refusal
from bot.games.saturn.rules.balance import rest
from bot.games.saturn.rules.board import RINGS, Ball, standard_board
from bot.text import clean


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("balls", nargs="*", metavar="BALL", help='a size, a ring and a hole, like "large outer 5"')
    parser.add_argument("--lean", default="0,0,0", metavar="A,B,C", help="the starting loads, like --lean=-2,0,3")
    parser.add_argument("--json", action="store_true", help="print only JSON")


def main(options: Namespace) -> None:
    board, balls = standard_board(), list[Ball]()
    lean = re.fullmatch(",".join([r" *([-+]?[0-9]{1,3}) *"] * 3), options.lean)
    if not lean:
        raise Refusal("--lean must be three whole numbers, like --lean=-2,0,3.")
    for text in options.balls:
        try:
            ball = board.read_ball(text)
        except Refusal as refusal:
            raise Refusal(f'"{clean(text)}": {refusal}') from None
        if ball[1:] in (other[1:] for other in balls):
            raise Refusal(f'"{ball}": That hole has a ball already. Give each hole once.')
        balls.append(ball)
    loads = board.loads(balls, (int(lean[1]), int(lean[2]), int(lean[3])))
    found = rest(board, loads)
    figures = {
        "loads": list(loads),
        **{name: [round(value, 6) for value in values] for name, values in found._asdict().items()},
    }
    if options.json:
        print(json.dumps({"valid": found.grounded is None, **figures}))
        return
    print(f"valid: no, the {RINGS[found.grounded - 1]} ring comes down" if found.grounded else "valid: yes")
    for name, values in figures.items():
        print(f"{name}: {', '.join(f'{round(value, 3):g}' for value in values)}")
