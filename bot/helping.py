"""What `/help` says besides a Main Match's own part."""

FOR_ANYONE = """\
### Any time
- `/season standings` shows who is left, and `/garnets balance` what you hold.
- `/saturn start` opens a table of Saturn, Michael Sohre's balance game for 2 to 4. At a table, tap a ball to move.
- `/privacy` says what I keep about you, and how to have it erased."""
NOTHING_RUNNING = "No match is running. If you are seated for the next Main Match, I'll write to you when it starts."
FOR_A_HOST = "### As a host\n`/host status` shows where things stand, with a button for each next step."
WHILE_HOSTING = "`/host close`, `deadline` and `pause` run the clock, and `/host reply` answers a player."
FOR_THE_CANDIDATE = """\
## You are the elimination candidate
- Once the hosts begin the challenge, you pick an opponent for the Death Match, from those with no token.
- I'll send you the buttons in your confessional. Until then, write there to reach the hosts."""
MAY_BE_PICKED = "You have no token, so the elimination candidate may pick you for the Death Match."
TO_CHOOSE = "The choice is yours. Tap it under my message in your confessional, or write there to get the buttons."
AT_THE_TABLE = "Play with the buttons under the board, or `/saturn place`. `/saturn board` shows it again."
