"""A game between bots, told turn by turn."""

import time

from trove_ai._players.table import Table
from trove_ai.frontends.terminal._log import Log, by_turn, turn_of
from trove_ai.frontends.terminal._screen import Screen


def watch(table: Table, screen: Screen, *, board_every: int, delay: float) -> None:
    game = table.game
    log = Log(screen, game)
    begun = any(step.mover in game.seats for step in game.history(None))
    told = game.step_count if begun else 0
    current = turn_of(game, told)
    while table.step() and not game.over:
        previous, current = current, turn_of(game, game.step_count)
        if current == previous:
            continue
        for turn, steps in by_turn(game, game.history(None, told)):
            told_to = steps[-1].index + 1
            if turn == current and told_to == game.step_count:
                break
            log.tell(steps)
            told = told_to
            due = board_every and turn.round and turn.round % board_every == 0
            if due and turn_of(game, told).round != turn.round:
                screen.board(str(game.at(told - 1)))
            time.sleep(delay)
    log.tell(game.history(None, told))
