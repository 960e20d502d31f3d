"""A review of a game, as the analyse command gives it."""

from collections.abc import Iterator, Sequence
from typing import Any

from tqdm import tqdm

from trove_ai._io.settings import checked
from trove_ai._model.game import Game, View
from trove_ai._players.analysis import Analysis
from trove_ai._players.bot import Bot
from trove_ai._players.review import Verdict, is_mistake, review, worst_mistakes
from trove_ai.errors import UsageError
from trove_ai.frontends._advice import how_much_better, line_labels, standing, value_meaning
from trove_ai.frontends._steps import ALL, SPECTATOR, read_viewer
from trove_bots.spec import Setting

_MOVES_SHOWN = 8
_MORE = "Moves that would show a secret are left out; --seat all shows them."


def analyse_game(game: Game, bot: Bot, viewers: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The review of every decision that *viewers* may see into, as text and as JSON."""
    viewers = [read_viewer(game, name) for name in viewers]
    work = review(game, bot=bot, steps=_open_steps(game, viewers))
    verdicts = list(tqdm(work, unit="move", disable=None, leave=False))
    text = _describe_game(game, verdicts)
    if not game.over and ALL not in viewers:
        text += f"\n{_MORE}"
    return text, {
        "decisions": [verdict.to_json() for verdict in verdicts],
        "worst": [verdict.index for verdict in worst_mistakes(verdicts)],
        "result": game.result and game.result.to_json(),
    }


def analyse_step(
    game: Game, bot: Bot, viewers: Sequence[str], start: int
) -> tuple[str, dict[str, Any]]:
    """The first choice from step *start* on, or the one that an unfinished game waits for."""
    checked(Setting("the step", True, 0, game.step_count), start)
    viewers = [read_viewer(game, name) for name in viewers]
    steps = [index for index in _open_steps(game, viewers) if index >= start]
    if verdict := next(review(game, bot=bot, steps=steps), None):
        text = _describe_decision(verdict.index, verdict.view, verdict.analysis, verdict.played)
        return text, verdict.to_json() | {"analysis": verdict.analysis.to_json()}
    if game.step_count not in steps:
        more = "" if game.over or ALL in viewers else f". {_MORE}"
        raise UsageError(f"there is no choice to analyse from step {start} on{more}")
    view = game.view(game.to_move)
    analysis = bot._searching().analyse(view)
    text = _describe_decision(game.step_count, view, analysis)
    return text, {"index": game.step_count, "mover": view.seat, "analysis": analysis.to_json()}


def _open_steps(game: Game, viewers: Sequence[str]) -> Iterator[int]:
    """The decisions of *viewers*, the one to come included.

    A verdict rests on all that its mover knew, so a spectator gets those who had no secret.
    """
    for index, mover, position in game._decisions():
        if {ALL, game.seats[mover]}.intersection(viewers) or (
            SPECTATOR in viewers
            and position.redact(mover) == position.redact(game._ruleset.viewer(None))
        ):
            yield index


def _describe_game(game: Game, verdicts: Sequence[Verdict]) -> str:
    """A line for each decision, and then the worst mistakes."""
    worst = worst_mistakes(verdicts)
    seats = "".join(f"{seat[:11]:>12}" for seat in game.seats)
    lines = [f"step  {'mover':<12}{'played':<28}{seats}"]
    contested = len(game.seats) > 1
    unit = "%" if contested else ""
    for verdict in verdicts:
        chances = "".join(
            f"{100 * each:.0f}{unit}".rjust(12) for each in standing(verdict).values()
        )
        mark = f"  {'??' if verdict in worst else '?'} {_better(verdict)}"
        lines.append(
            f"{verdict.index:>4}  {verdict.mover:<12}{verdict.played!s:<28}{chances}"
            + (mark if is_mistake(verdict) else "")
        )
    shown = "Each seat's chances are" if contested else "The position's value is"
    lines += ["", f"{shown} as the mover could judge {'them' if contested else 'it'}."]
    lines += [*filter(None, [value_meaning(game.view(None))]), ""]
    lines.append("The worst mistakes:" if worst else "No mistake was found.")
    lines += [
        f"  step {verdict.index}: {verdict.mover} played '{verdict.played}'; {_better(verdict)}"
        for verdict in worst
    ]
    return "\n".join([*lines, "", f"Result: {game.result or 'the game is not over'}"])


def _describe_decision(step: int, view: View, analysis: Analysis, played: object = None) -> str:
    """The position as its mover saw it, the best moves, and each seat's chances."""
    meaning = value_meaning(view)
    lines = [f"Step {step}\n{view}", "", f"{f'Moves for {view.seat}':<32}{'value':>8}{'visits':>9}"]
    unit = "" if meaning else "%"
    for rank, each in enumerate(analysis.actions):
        if rank < _MOVES_SHOWN or each.action == played:
            value = "" if each.value is None else f"{100 * each.value:.1f}{unit}"
            mark = "  played" if each.action == played else ""
            lines.append(f"  {each.action!s:<30}{value:>8}{each.visits:>9,}{mark}")
    chances = ", ".join(f"{seat} {chance:.0%}" for seat, chance in analysis.win_chances.items())
    lines += ["", *filter(None, [meaning])]
    if len(view.seats) > 1:
        lines.append(f"Chances after the best move: {chances}")
    lines += [f"The plan: {'; '.join(line_labels(view, analysis.line))}.", analysis.reason]
    return "\n".join(lines)


def _better(verdict: Verdict) -> str:
    return f"'{verdict.analysis.best}' was {how_much_better(verdict.view, verdict.loss)}"
