"""Each reader of outside data: how to make a damaged input for it, and how to feed it one."""

import io
import json
import math
import pickle
import struct
import tomllib
import zipfile
from pathlib import Path

from caverna.cases import CASES as CAVERNA
from fuzzing.exercise import exercise_game, exercise_view
from fuzzing.mutation import Mutator, as_json, as_toml, clone, mangled
from trove.cases import CASES as TROVE
from trove_ai import Action, Bot, Game, Table, Tracker, TroveError, View, arena, errors
from trove_ai._players.outside.engine import Engine
from trove_ai.games import caverna
from trove_ai.training._checkpoint import Checkpoint
from trove_ai.training._moments import Moments
from trove_bots.weights import SHIPPED, Weights

TESTS = Path(__file__).parents[1]
CAVERNA = [*CAVERNA, {"name": "caverna"}, {"name": "caverna", "seats": ["dwarves"] * 7}]
KUHN = [{"name": "kuhn"}]
SPECS = ["expert:nodes=9,horizon=3", "pimc:samples=3,time=0.5", "guided:exploration=2", "easy"]


class Refused(Exception):
    """The reader said no, as it should: with one of our errors."""


def read(reader, *arguments, **keywords):
    try:
        return reader(*arguments, **keywords)
    except TroveError as error:
        assert 0 < len(str(error)) < 4000, str(error)[:200]
        raise Refused from error


def moments(case, rng, count):
    """Moments of one game. Each kind of action is as likely to come next, however rare it is."""
    game = Game(**case, seed=rng.getrandbits(32), chance="manual")
    by_kind = {}
    for code in game._ruleset.engine.audit(rng.getrandbits(32), rng.random() < 0.7)[1]:
        action = game._ruleset.notation.action(code)
        by_kind.setdefault(action.kind, []).append(game.copy())
        game.play(action)
    kinds = [*by_kind.values(), [game]]
    return [rng.choice(rng.choice(kinds)) for _ in range(count)]


def view_of(game, rng):
    mover = game.to_move if game.to_move in game.seats else None
    return game.view(rng.choice([mover, mover, rng.choice([*game.seats, None])]))


class Reader:
    """One round of fuzzing, on fresh samples. An input is bytes, so that it can be kept."""

    #: The arguments of `Game` that the rounds take turns at.
    cases = TROVE + CAVERNA + KUHN
    encode = staticmethod(as_json)

    def __init__(self, number, rng, folder):
        self.rng, self.file = rng, folder / "input"
        self.case = self.cases[number % len(self.cases)]
        self.pool = self.samples()
        self.mutate = Mutator(self.pool, rng)

    def samples(self):
        raise NotImplementedError

    def make(self):
        self.last = self.mutate(self.rng.choice(self.pool))
        return self.encode(self.last, self.rng)

    def keep(self):
        """Let the last input, which was accepted, be changed further."""
        self.pool.append(self.last)

    def feed(self, data, rng):
        """Use *data* to the full, or raise `Refused`."""
        raise NotImplementedError

    def saved(self, data):
        self.file.write_bytes(data)
        return self.file


class TroveViews(Reader):
    cases = TROVE

    def samples(self):
        views = [view_of(game, self.rng).to_json() for game in moments(self.case, self.rng, 30)]
        # These follow from the rest, or have a fuzzer of their own.
        for view in views:
            del view["components"], view["to_move"]
        return views

    def feed(self, data, rng):
        exercise_view(read(View.from_json, data), rng)


class CavernaViews(TroveViews):
    cases = CAVERNA


class Records(Reader):
    """Saved tables too, which are records with one more key."""

    def samples(self):
        rng, records = self.rng, []
        for game in moments(self.case, rng, 12):
            if rng.random() < 0.8:
                game = game.view(None).sample(rng.getrandbits(32))
                for _ in range(rng.randrange(4)):
                    if not game.over:
                        game.play(rng.choice(game.legal_actions()))
            record = Table(game, humans=game.seats[:1], bot=rng.choice(SPECS)).to_json()
            del record["components"]
            if rng.random() < 0.5:
                del record["position"], record["result"]
            else:
                # Under other rules, it opens at its position whatever the steps are.
                record["rules"] = rng.choice([0, 0, 1])
                record["earlier"] = [{"rules": 0, "steps": record["steps"][:3], "differs_at": 1}]
            records.append(record)
        return records

    def feed(self, data, rng):
        table = read(Table.load, self.saved(data))
        if table.waiting_for is None:
            assert table.step(iterations=1) or table.game.over
        exercise_game(table.game, rng)


class Trackers(Reader):
    def samples(self):
        rng, stored = self.rng, []
        for game in moments(self.case, rng, 12):
            seat, start = rng.choice([*game.seats, None]), game.step_count
            tracker = Tracker.from_view(game.view(seat))
            for _ in range(rng.randrange(6)):
                if not game.over:
                    game.play(rng.choice(game.legal_actions()))
            for step in game.history(seat, start):
                tracker.tell(step)
            data = tracker.to_json()
            if rng.random() < 0.8:
                del data["view"]
                data["start"].pop("components", None)
            stored.append(data)
        return stored

    def feed(self, data, rng):
        tracker = read(Tracker.load, self.saved(data))
        for _ in range(rng.choice([1, 12])):
            if actions := tracker.expected().actions:
                tracker.tell(rng.choice(actions))
        assert all(step.text for step in tracker.history())
        exercise_view(tracker.view, rng)


class TroveComponents(Reader):
    cases = TROVE
    source = TESTS / "trove" / "components.toml"
    encode = staticmethod(as_toml)

    def samples(self):
        game = Game(**self.case, components=self.source)
        return [game.to_json()["components"]]

    def make(self):
        # Mostly the latest, so that a set drifts far from the one that the rules were tried on.
        self.last = self.mutate(self.rng.choice([self.pool[0], *self.pool[-1:] * 30]))
        return self.encode(self.last, self.rng)

    def feed(self, data, rng):
        case, seed = rng.choice(self.cases), rng.getrandbits(32)
        game = read(Game, **case, components=self.saved(data), seed=seed)
        exercise_game(game, rng)
        if rng.random() < 0.3:
            (later,) = moments(case | {"components": self.file}, rng, 1)
            exercise_view(view_of(later, rng), rng)


class CavernaComponents(TroveComponents):
    cases = CAVERNA
    source = caverna.DEFAULT_COMPONENTS


class WeightFiles(Reader):
    cases = TROVE + CAVERNA

    def samples(self):
        self.games = [game for game in moments(self.case, self.rng, 8) if not game.over]
        own = SHIPPED / f"{self.case['name']}.weights"
        self.original = (own if own.exists() else SHIPPED / "trove.weights").read_bytes()
        header, _, self.floats = self.original.partition(b"\n")
        return [json.loads(header)]

    def make(self):
        rng, floats = self.rng, self.floats
        self.last = self.mutate(self.pool[-1]) if rng.random() < 0.5 else self.pool[0]
        if rng.random() < 0.7:
            values = [1000, -1000, 0, 1e-45, rng.uniform(-1000, 1000), rng.choice([1e38, math.nan])]
            pattern = struct.pack("<3f", *rng.choices(values, k=3))
            start, end = sorted(rng.choices([0, len(floats), 4 * rng.randrange(10**5)], k=2))
            floats = floats[:start] + (pattern * (end // 12 + 1))[: end - start] + floats[end:]
        if rng.random() < 0.1:
            floats = mangled(floats, rng)
        return as_json(self.last, rng) + b"\n" + floats

    def feed(self, data, rng):
        for spec in ("expert:iterations=8", "expert:iterations=2,horizon=9", "medium"):
            bot = read(Bot, spec, seed=1, weights=self.saved(data))
            game = rng.choice(self.games).copy()
            while game.to_move == "chance":
                game.play(rng.choice(game.legal_actions()))
            if not game.over:
                found = read(bot.analyse, game.view(game.to_move), iterations=4)
                assert found.best in game.legal_actions()
                assert all(0 <= chance <= 1.001 for chance in found.win_chances.values())


class Checkpoints(WeightFiles):
    plan = {"game": "trove", "generations": 5, "games": 10, "seed": 0}
    cases = TROVE

    def samples(self):
        super().samples()
        weights = Weights.from_bytes(self.original)
        zeros = bytes(len(weights.floats))
        self.moments = Moments((0,) * len(weights.layout.tables()), zeros, zeros)
        checkpoint = Checkpoint(self.plan, 2, weights, self.moments)
        self.file.write_bytes(checkpoint.to_bytes())
        with zipfile.ZipFile(self.file) as archive:
            header = json.loads(self.original.partition(b"\n")[0])
            return [{"run": json.loads(archive.read("run.json")), "weights": header}]

    def make(self):
        rng, buffer = self.rng, io.BytesIO()
        spoil_zip = rng.random() < 0.5
        self.last = self.pool[0] if spoil_zip else self.mutate(self.pool[-1])
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in (
                ("run.json", as_json(self.last.get("run"), rng)),
                ("weights", as_json(self.last.get("weights"), rng) + b"\n" + self.floats),
                ("optimizer", self.moments.to_bytes()),
            ):
                archive.writestr(zipfile.ZipInfo(name), content)
        data = buffer.getvalue()
        if not spoil_zip:
            return data
        # Its structure is at the two ends.
        if rng.random() < 0.2:
            return mangled(data[:40], rng) + data[40:]
        at = len(data) - rng.randint(1, 250)
        return data[:at] + rng.randbytes(1) + data[at + 1 :]

    def feed(self, data, rng):
        found = read(Checkpoint.load, self.saved(data), self.plan)
        assert 0 <= found.generations_done <= self.plan["generations"]
        assert found.weights.layout.shape == Game()._ruleset.engine.network_shape
        super().feed(found.weights.to_bytes(), rng)


class _Reduced:
    def __init__(self, *parts):
        self.parts = parts

    def __reduce__(self):
        return self.parts


class Pickles(Reader):
    """The calls stay ours and their arguments change, since other calls could do anything."""

    def samples(self):
        rng, found = self.rng, []
        for game in moments(self.case, rng, 4):
            view = view_of(game, rng)
            action = rng.choice(game.legal_actions() or [Action.parse("end")])
            things = {"game": view.sample(1), "view": view, "action": action}
            found += [{kind: list(each.__reduce__()[1])} for kind, each in things.items()]
            found.append({"bot": list(Bot(rng.choice(SPECS), seed=1, threads=2).__getstate__())})
        self.view = Game(seed=1).view("knight")
        return found

    def make(self):
        ((kind, arguments),) = self.rng.choice(self.pool).items()
        self.last = {kind: self.mutate({kind: arguments}).get(kind)}
        if not isinstance(self.last[kind], list) or len(self.last[kind]) != len(arguments):
            return self.make()
        changed = tuple(clone(self.last[kind]))
        calls = {"game": Game.from_json, "view": View.from_json, "action": Action.parse}
        parts = (Bot, (), changed) if kind == "bot" else (calls[kind], changed)
        return pickle.dumps(_Reduced(*parts))

    def feed(self, data, rng):
        thing = read(pickle.loads, data)
        if isinstance(thing, Game):
            exercise_game(thing, rng)
        elif isinstance(thing, View):
            exercise_view(thing, rng)
        elif isinstance(thing, Bot):
            assert thing.choose(self.view, iterations=2) in self.view.legal_actions()
        else:
            assert Action.parse(thing.to_json()["text"], thing._notation.game) == thing
            read(Game(thing._notation.game, seed=1).play, thing)


class _Observer:
    def __init__(self, seed):
        self.bots = [Bot(spec, seed=seed) for spec in ("ismcts", "guided", "expert")]

    def observe(self, step):
        assert step.to_json()

    def choose(self, view, *, time=None, iterations=None):
        # A referee may ask for a day's thought, so its budget goes to a bot that needs none.
        Bot("random").choose(view, time=time, iterations=iterations)
        return [bot.choose(view, iterations=1) for bot in self.bots][-1]


class ProtocolLines(Reader):
    def samples(self):
        talks = []
        for game in moments(self.case, self.rng, 12):
            view = view_of(game, self.rng).to_json()
            del view["components"]
            steps = game.history(view["seat"], max(game.step_count - 2, 0))
            news = {"view": view, "steps": [step.to_json() for step in steps]}
            talk = [
                {"type": "hello", "protocol": 1},
                {"type": "start", "game": game.name, "seats": list(game.seats), "seed": 7},
                {"type": "choose", **news, "time": 0.5, "iterations": 9},
                {"type": "end", "steps": news["steps"], "result": None},
            ]
            if view["seat"] and view["seat"] == view["to_move"]:
                talks.append([{"id": number, **each} for number, each in enumerate(talk)])
        return talks or self.samples()

    @staticmethod
    def encode(talk, rng):
        return b"\n".join(as_json(message, rng) for message in talk)

    def feed(self, data, rng):
        replies = io.BytesIO()
        Engine(_Observer).serve(io.BytesIO(data), replies)
        lines = replies.getvalue().splitlines()
        assert len(lines) == sum(bool(line.strip()) for line in data.split(b"\n"))
        answers = [json.loads(line, parse_constant=_not_json) for line in lines]
        faults = [each["error"] for each in answers if "error" in each]
        assert all(fault.partition(":")[0] in errors.__all__ for fault in faults), faults
        if faults:
            raise Refused


def _not_json(word):
    raise AssertionError(f"the answer has {word}, which is not JSON")


class TournamentFiles(Reader):
    """Reading one runs nothing. The specs in it are those of `Bot`, so they are fuzzed here."""

    encode = staticmethod(as_toml)

    def samples(self):
        stored = tomllib.loads((TESTS / "arena" / "samples" / "tournament-1.toml").read_text())
        game = Game(**self.case)
        other = {"game": game.name, "seats": list(game.seats), "options": game.options}
        bots = {f"bot {number}": {"spec": spec, "time": 0.1} for number, spec in enumerate(SPECS)}
        return [
            stored,
            stored | other | {"bots": stored["bots"] | bots},
            {
                "components": str(TroveComponents.source),
                "bots": dict(zip("ab", SPECS[2:], strict=True)),
            },
        ]

    def feed(self, data, rng):
        given = read(arena.read_tournament, self.saved(data))
        rules = {key: given.get(key) for key in ("seats", "options", "components")}
        game = Game(given.get("game", "trove"), **rules, seed=given.get("seed", 1))
        entry = rng.choice(list(given["bots"].values()))
        bot = Bot(entry if isinstance(entry, str) else entry["spec"], seed=1)
        assert bot.choose(game.view(game.to_move), iterations=2) in game.legal_actions()


READERS = {
    "trove-views": TroveViews,
    "caverna-views": CavernaViews,
    "records": Records,
    "trackers": Trackers,
    "trove-components": TroveComponents,
    "caverna-components": CavernaComponents,
    "weights": WeightFiles,
    "checkpoints": Checkpoints,
    "pickles": Pickles,
    "protocol": ProtocolLines,
    "tournaments": TournamentFiles,
}
