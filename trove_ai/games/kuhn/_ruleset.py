"""Kuhn poker: its notation, JSON and words."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from trove_ai._io.validation import Model
from trove_ai._model.action import Action
from trove_ai._model.description import Cost, Description
from trove_ai._model.encoding import Encoding
from trove_ai._model.guide import Guide
from trove_ai._model.notation import Choice, Form, Names, Notation, one_of
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import UsageError
from trove_ai.games.kuhn.state import KuhnState
from trove_core.games.kuhn.engine import ActionKind, Card, KuhnEngine
from trove_core.position import CHANCE, Position

_SEATS = ("first", "second")
_CARDS = Names.of(Card)
_KINDS = Names.of(ActionKind)
_SHOWDOWN = (
    Choice("first_card", 0, _CARDS, optional=True, lead="showing"),
    Choice("second_card", 2, _CARDS, optional=True, lead="and"),
)


class KuhnPosition(Model):
    """A hand of Kuhn poker."""

    cards: list[Annotated[str, one_of(_CARDS)] | None] = Field(max_length=2)
    """The cards dealt so far, in seat order. One that the viewer cannot see is null."""
    moves: list[Annotated[str, one_of(_KINDS.without("deal"))]] = Field([], max_length=3)


class _Guide(Guide):
    styles = [(r"\b(?:jack|queen|king)\b", "bold")]

    def goal(self, seat: str, seats: Sequence[str]) -> str:
        return (
            "Win chips. Each has put in one, and a bet is one more. If nobody folds, the higher "
            "card wins: king, queen, jack. After a bet, 'bet' calls and 'pass' folds."
        )


class _Encoding(Encoding):
    seats, scores, zero_sum = (2, 2), (-2, 2), True
    most_steps = most_outcomes = 3
    first_chance_kind, spares = "deal", 0


class Kuhn(Ruleset):
    name = "kuhn"
    revision = 1
    notation = Notation(
        name,
        [
            Form("pass", shows=_SHOWDOWN),
            Form("bet", shows=_SHOWDOWN),
            Form("deal", Choice("card", 0, _CARDS, optional=True), public=0),
        ],
        _KINDS,
    )
    position_model = KuhnPosition
    state_class = KuhnState
    guide, encoding = _Guide(), _Encoding()
    causes = ("fold", "showdown")
    engine: KuhnEngine

    @classmethod
    def name_seats(cls, wanted: Sequence[str] | None) -> tuple[str, ...]:
        if wanted is not None and sorted(wanted) != sorted(_SEATS):
            raise UsageError("the seats of kuhn are first and second")
        return _SEATS

    def make_engine(self) -> KuhnEngine:
        return KuhnEngine()

    def dump(self, position: Position) -> dict[str, Any]:
        state = self.engine.unpack(position)
        return {
            "cards": [
                _CARDS.name(card) if card else None for card in state["cards"][: state["dealt"]]
            ],
            "moves": [_KINDS.name(move) for move in state["moves"][: state["played"]]],
        }

    def build(self, data: KuhnPosition) -> Position:
        return self.engine.pack(
            {
                "dealt": len(data.cards),
                "cards": [*(_CARDS.get(card, 0) for card in data.cards), 0, 0][:2],
                "played": len(data.moves),
                "moves": [*map(_KINDS.get, data.moves), 0, 0, 0][:3],
            }
        )

    def cause(self, position: Position) -> str:
        return "fold" if self.dump(position)["moves"][-2:] == ["bet", "pass"] else "showdown"

    def narrate(self, before: Position, action: Action, after: Position) -> str:
        hand = self.dump(before)
        if action.kind == "deal":
            seat = _SEATS[len(hand["cards"])]
            return f"The {seat} player is dealt a {action.args.get('card', 'card')}."
        verbs = ("folds", "calls") if "bet" in hand["moves"] else ("checks", "bets")
        move = f"The {_SEATS[before.mover]} player {verbs[action.kind == 'bet']}."
        if not action.args:
            return move
        cards = f"a {action.first_card}, and the second a {action.second_card}"
        return f"{move} The first player shows {cards}."

    def ask(self, view: Position) -> str:
        hand = self.dump(view)
        question = "Call or fold?" if "bet" in hand["moves"] else "Bet or check?"
        return f"{question}\nYou hold the {hand['cards'][view.mover]}."

    def announce(self, view: Position) -> str:
        if view.mover < 0:
            return "A card is being dealt." if view.mover == CHANCE else "The hand is over."
        choice = "call or fold" if "bet" in self.dump(view)["moves"] else "bet or check"
        return f"The {_SEATS[view.mover]} player is to {choice}."

    def describe(self, view: Position, action: Action) -> Description:
        facing_bet = "bet" in self.dump(view)["moves"]
        if action.kind == "bet":
            label = "Call" if facing_bet else "Bet"
            return Description(action, label, costs=(Cost("chips", 1, "1 chip"),))
        if facing_bet:
            return Description(action, "Fold", "The other player takes the pot.")
        return Description(action, "Check")

    def draw(self, position: Position) -> str:
        hand = self.dump(position)
        lines = [
            f"{seat}: {card or '?'}" for seat, card in zip(_SEATS, hand["cards"], strict=False)
        ]
        return "\n".join([*lines, f"moves: {', '.join(hand['moves']) or 'none yet'}"])


RULESET = Kuhn
