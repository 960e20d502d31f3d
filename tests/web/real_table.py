"""People with a printed game. They keep their own secrets, and report only what the table sees."""

import random

from trove_ai import Bot, Tracker

#: Whose hand or memory a step of chance turns on, by kind of decision.
SECRETS = {
    **dict.fromkeys(("goblin-draws", "tribe-draws", "show", "lose-cards"), "goblins"),
    **dict.fromkeys(("dragon-draws", "gem-reveal"), "dragon"),
    **dict.fromkeys(("cave-draws", "draw-tiles", "reveal"), "cave"),
}


class People:
    def __init__(self, seats, bots, seed, options=None):
        self.random = random.Random(seed)
        self.seats = [seat for seat in seats if seat not in bots]
        self.trackers = {
            seat: Tracker(seats=seats, seat=seat, options=options) for seat in (*self.seats, None)
        }
        self.table = self.trackers[None]

    def catch_up(self, state):
        """Do as the app says, and check that it has shown no secret.

        If it has taken for granted what did not happen, the answer is the option that says so.
        """
        for line in state["lines"]:
            if line["index"] < self.table.step_count:
                continue
            if line["by"] in ("bot", "app"):
                # A tracker refuses a step that tells more than its seat may see.
                self.tell(dict.fromkeys(self.trackers, line["action"]["text"]))
            elif (seen := self.act()) != line["action"]["text"]:
                assert line["by"] == "assumed"
                return _option(state, seen, line["index"])
        assert state["view"] == self.table.view.to_json()
        return None

    def next_report(self, state):
        """The option that says what happened next, or None once the game is over."""
        if option := self.catch_up(state):
            return option
        if self.table.view.over:
            assert not state["options"]
            return None
        offered = [
            each["action"]["text"] for each in state["options"] if each["instead_of"] is None
        ]
        assert offered == list(map(str, self.table.expected().actions))
        return _option(state, self.act(), None)

    def act(self):
        """Make the next move, roll or draw on the table, and say how it looked."""
        view, seed = self.table.view, self.random.getrandbits(32)
        actor = view.to_move
        if actor == "chance":
            actor = SECRETS.get(view.to_json()["decision"]["kind"])
            if actor not in view.seats:
                # The Goblins know best what is left in their deck.
                actor = "goblins" if "goblins" in self.seats else self.seats[0]
        assert actor in self.seats, "people are asked for a bot's step"
        own = self.trackers[actor].view
        world = own.sample(seed)
        if outcomes := world.outcomes():
            world.play(self.random.choices(list(outcomes), list(outcomes.values()))[0])
        else:
            spec = "random" if self.random.random() < 0.2 else "greedy"
            world.play(Bot(spec, seed=seed).choose(own))
        forms = {seat: world.at(0).history(seat)[0].action for seat in self.trackers}
        self.tell(forms)
        return str(forms[None])

    def tell(self, forms):
        for seat, tracker in self.trackers.items():
            tracker.tell(forms[seat])

    def correct(self, changes):
        for tracker in self.trackers.values():
            tracker.correct(changes)


def _option(state, text, instead_of):
    (option,) = (
        each
        for each in state["options"]
        if (each["action"]["text"], each["instead_of"]) == (text, instead_of)
    )
    return option


class Companion:
    """One game, through its routes."""

    def __init__(self, client, state):
        self.client, self.state = client, state
        self.path = f"/companions/{state['id']}"

    @classmethod
    def start(cls, client, seats, *bots, **wanted):
        body = {"seats": seats, "bots": dict.fromkeys(bots, "greedy"), "seed": 1, **wanted}
        response = client.post("/companions", json=body)
        assert response.status_code == 201, response.text
        return cls(client, response.json())

    def get(self, route=""):
        return self.client.get(self.path + route).raise_for_status().json()

    def post(self, route, **body):
        response = self.client.post(
            self.path + route, json={"revision": self.state["revision"], **body}
        )
        if response.is_success:
            self.state = response.json()
            if self.state["thinking"]:
                return self.post("/advance")
        return response

    def enter(self, option):
        body = {"step": option["action"]["text"], "instead_of": option["instead_of"]}
        self.post("/steps", **body).raise_for_status()

    def play(self, people, until=lambda state: False):
        while not until(self.state) and (option := people.next_report(self.state)):
            self.enter(option)
        return self
