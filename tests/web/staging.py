"""A server whose tables start from positions that a test has set up."""

import contextlib

from trove_ai import Game
from trove_ai.frontends.web._server.seating import Seating, digest, new_token
from trove_ai.frontends.web._server.store import Store
from web.serving import serving


@contextlib.contextmanager
def staged(db, games):
    """A link for each of the named *games*, which opens the seat that is to move."""
    links = {}
    with contextlib.closing(Store(db)) as store:
        for name, game in games.items():
            table, token, seat = new_token(), new_token(), game.to_move
            seating = Seating(
                bots=dict.fromkeys(game.seats, "greedy") | {seat: None},
                seat_digests={seat: digest(token)},
                opened={seat: False},
                played_by_people=[],
            )
            record = Game.from_json(game.to_json() | {"chance": "auto"}).to_json()
            store.write(table, seating.model_dump_json(), record)
            links[name] = f"#table={table}&token={token}"
    with serving(db) as server:
        yield {name: server.url + link for name, link in links.items()}
