"""Who sits at a hosted table, and the tokens that prove it."""

import hashlib
import hmac
import secrets
from typing import Any, ClassVar, Self

from trove_ai import Game, UsageError
from trove_ai._io.limits import MAX_STEPS, MAX_VALUES
from trove_ai._io.validation import Model
from trove_ai.frontends.web._server.refusals import RefusedError

#: An older one is still refused, but as any wrong token is.
_SPENT_KEPT = 100


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest(token: str) -> str:
    """Only this is stored, so a copy of the database opens no seat."""
    return hashlib.sha256(token.encode()).hexdigest()


class Seating(Model):
    """All that is stored of a table besides its game's record."""

    _most_values: ClassVar[int] = MAX_VALUES + MAX_STEPS

    bots: dict[str, str | None]
    """Each seat's spec, or None while a person plays it."""
    seat_digests: dict[str, str] = {}
    """The one token that opens each person's seat."""
    spent_digests: dict[str, str] = {}
    """Tokens that have been exchanged, oldest first, each with its seat."""
    opened: dict[str, bool] = {}
    """Whether any token has opened each seat. Format 1 did not keep track."""
    used_before: dict[str, bool | None] = {}
    """What `opened` said of each seat at its last exchange."""
    host_digest: str = ""
    replaced: list[str] = []
    """Seats that a bot plays by the host's choice, and not their person's."""
    played_by_people: list[int] | None = None
    """As `Table.played_by_people`. Format 1 did not keep track."""
    seeded: bool = False
    revision: int = 0
    undos: int = 0

    def changed(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def completed(self, game: Game) -> Self:
        """With what format 1 left out, taken to be whatever protects the people most."""
        if self.played_by_people is not None:
            return self
        people = self.seat_digests
        return self.changed(
            played_by_people=[step.index for step in game.history(None) if step.mover in people],
            replaced=[seat for seat in people if self.bots[seat]],
        )

    def handed(self, seat: str, spec: str | None, *, by_host: bool) -> Self:
        """With the bot *spec* in *seat*, or for None its person."""
        replaced = set(self.replaced)
        if spec is None or not by_host:
            replaced.discard(seat)
        elif self.bots[seat] is None:
            replaced.add(seat)
        return self.changed(bots={**self.bots, seat: spec}, replaced=sorted(replaced))

    def exchanged(self, old: str | None, new: str) -> Self:
        """With the seat of the token *old* open to *new* alone. A repeat changes nothing."""
        seat = self.spent_digests.get(digest(old or ""))
        if seat and hmac.compare_digest(digest(new), self.seat_digests[seat]):
            return self
        seat = self.player(old)
        if digest(new) in (self.host_digest, *self.seat_digests.values(), *self.spent_digests):
            raise UsageError("the new token must be one that this table has never had")
        spent = [*self.spent_digests.items(), (self.seat_digests[seat], seat)]
        return self.changed(
            seat_digests={**self.seat_digests, seat: digest(new)},
            spent_digests=dict(spent[-_SPENT_KEPT:]),
            used_before={**self.used_before, seat: self.opened.get(seat)},
            opened={**self.opened, seat: True},
        )

    def is_host(self, token: str | None) -> bool:
        return token is not None and hmac.compare_digest(digest(token), self.host_digest)

    def viewer(self, token: str | None) -> str | None:
        """The seat that *token* opens, or None for a spectator, as the host is."""
        if token is None or self.is_host(token):
            return None
        for seat, known in self.seat_digests.items():
            if hmac.compare_digest(digest(token), known):
                return seat
        if digest(token) in self.spent_digests:
            raise _unauthorized(
                "this link has already been used, and only whoever used it can open its seat"
            )
        raise _unauthorized("this token opens no seat at this table; check the link")

    def player(self, token: str | None) -> str:
        """As `viewer`, for what a spectator may not do."""
        if seat := self.viewer(token):
            return seat
        raise _unauthorized("this takes a seat's token, in the header Authorization: Bearer TOKEN")


def _unauthorized(detail: str) -> RefusedError:
    return RefusedError(401, detail, {"WWW-Authenticate": "Bearer"})
