"""Fills one seat in another program's game: python tracked_bot.py dragon knight,goblins,dragon

Write each step to it as that seat saw it, one to a line, and its own moves too.
Whenever the seat is to move, it answers with a line.
"""

import sys

from trove_ai import Bot, Tracker, TroveError

seat, seats = sys.argv[1:]
tracker = Tracker("trove", seats=seats, seat=seat)
bot = Bot("medium")
for line in sys.stdin:
    try:
        tracker.tell(line)
    except TroveError as error:
        sys.exit(str(error))  # it lists the steps that could have come next
    if tracker.view.to_move == seat:
        print(bot.choose(tracker.view), flush=True)
