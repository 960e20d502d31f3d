"""Training data for a seat that plays alone for points: a beam search through a whole game.

Self-play improves a plan one move at a time, and stays with the first good one. A beam carries
many unlike games forward side by side, and teaches each position the best that followed from it,
as TreeStrap does (Veness, Silver, Uther and Blair, 2009).
"""
cimport cython
from libc.math cimport INFINITY, expf, log, log1pf, sqrtf
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from trove_core.nn.inference cimport (
    POINTS_UNIT, Decision, Description, Weights, describe_decision, describe_position, estimate,
    policy_logits, run_policy,
)
from trove_core.nn.network cimport Network
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, seeded, unit
from trove_core.rules cimport (
    ACTION_FEATURES, CHANCE, MAX_ACTIONS, MAX_STREAMS, OVER, POSITION_FEATURES, Action, AnyState,
    Feature, Rules,
)
from trove_core.search.tactics cimport drop_waste


cdef enum:
    MAX_BRANCHES = 4096     # untried actions in one turn; any more are left out


# As trove_ai.training._planning.BeamRecipe, which says what each field means.
cdef struct BeamRecipe:
    int endings
    float doubt
    float crowding
    float noise
    float novelty
    float twin_cost
    float temperature
    float kept
    float untried_cost
    float decision_share
    int position_repeats
    int best_repeats


# The nth draw of a stream has the same luck in every game, so that none is kept for being lucky.
cdef struct Line:
    uint8_t draws[MAX_STREAMS]
    AnyState state


cdef struct Branch:
    int fork            # its index in `forks`
    Action action
    float priority


@cython.final
@cython.no_gc
@cython.internal
cdef class Node:
    """A decision. It is a *stop* if it ends a turn, where the value judges it."""

    cdef Edge edges         # the actions that were tried
    cdef bytes line
    cdef bytes features     # of a stop
    cdef int turn       # of a stop
    cdef float score        # so far
    cdef float estimate     # of the final score
    cdef float value        # the same, after backing up
    cdef float result       # the best final score that a game really reached from here
    cdef bint is_stop, is_over, is_kept, is_backed_up


@cython.final
@cython.no_gc
@cython.internal
cdef class Edge:
    cdef Edge sibling
    cdef Node node
    cdef Action action
    cdef bint to_twin       # the node is another position, which the value cannot tell from it


def _estimate_of(Node node):
    return node.estimate


@cython.final
cdef class Beam:
    """One search, which keeps *width* positions at each turn."""

    cdef Engine engine
    cdef Network network
    cdef const Rules* rules
    cdef const Weights* weights
    cdef BeamRecipe recipe
    cdef int width
    cdef size_t line_size
    cdef uint64_t seed
    cdef Rng rng
    cdef dict stages        # by turn: the stops, by what the value sees of them
    cdef dict errors        # by turn: the mean of value less estimate, over the kept stops
    cdef dict arrays
    cdef int* holders       # for each feature, how many of a stage's kept stops have it
    # The turn that is being searched.
    cdef int turn
    cdef dict reached
    cdef list forks
    cdef Branch branches[MAX_BRANCHES]
    cdef float crowds[MAX_BRANCHES]     # by fork
    cdef int branch_count

    def __cinit__(self, Engine engine not None, Network network not None, BeamRecipe recipe,
                  int width, uint64_t seed):
        if engine.seat_count != 1 or engine.rules.turn_of == NULL or width < 1:
            raise ValueError("a beam needs one seat, a game that counts its turns, and a width")
        self.engine, self.network, self.recipe, self.width = engine, network, recipe, width
        self.rules, self.weights = &engine.rules, network.weights_for(engine)
        self.line_size = MAX_STREAMS + engine.rules.state_size
        self.seed, self.rng = seed, seeded(seed, 0)
        self.arrays = {name: bytearray() for name in (
            "positions", "values", "contexts", "counts", "actions", "script_logits", "policy")}
        self.holders = <int*>calloc(self.rules.value_rows, sizeof(int))
        if self.holders == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.holders)

    def examples(self):
        """The examples so far. They are as `SelfPlay`'s, but for these, which are float32.

        values          for each position, its target
        script_logits   for each action, the script's logit
        policy          for each action, its target
        """
        return {name: bytes(array) for name, array in self.arrays.items()}

    def play(self):
        """Search, and return the last position of the best game that was found."""
        cdef Node node, first, favourite
        cdef Position start = self.engine.start()
        cdef Line line
        cdef list kept, history = []
        memset(line.draws, 0, sizeof(line.draws))
        line.state = start.state
        self.stages, self.errors, self.reached, self.turn = {}, {}, {}, -1
        first = favourite = self.arrive(&line, self.rules.mover(&line.state), Edge())
        if not first.is_stop:
            favourite = self.search_turn(first)
        while self.stages:
            self.turn = min(self.stages)
            kept = self.select(list(self.stages.pop(self.turn).values()), favourite)
            history.append(kept)
            for node in kept:
                # The policy's own game is always kept, so that a good plan is not easily lost.
                if node is favourite:
                    favourite = self.search_turn(node)
                else:
                    self.search_turn(node)
        for kept in reversed(history):
            self.back_up_stage(kept)
        self.back_up(first)
        return self.record_best_game(first)

    # Forward: turn by turn.

    cdef Node search_turn(self, Node first):
        # Tries the likeliest ways to play one turn, and returns where the policy's own way ends.
        cdef Branch branch
        cdef Line line
        cdef Node favourite
        cdef int _ending, index, best
        cdef float priority, highest
        self.reached, self.forks, self.branch_count = {}, [], 0
        memcpy(&line, <const char*>first.line, self.line_size)
        favourite = self.follow_policy(first, &line)
        for _ending in range(1, self.recipe.endings):
            best, highest = -1, -INFINITY
            for index in range(self.branch_count):
                priority = self.branches[index].priority - self.crowds[self.branches[index].fork]
                if priority > highest:
                    best, highest = index, priority
            if best < 0:
                break
            branch = self.branches[best]
            self.branch_count -= 1
            self.branches[best] = self.branches[self.branch_count]
            self.try_branch(branch)
        for index in range(1, len(self.forks)):
            (<Node>self.forks[index]).line = None
        return favourite

    cdef int try_branch(self, Branch branch) except -1:
        cdef Node node = self.forks[branch.fork]
        cdef Line line
        memcpy(&line, <const char*>node.line, self.line_size)
        cdef Edge edge = self.take(node, &line, branch.action)
        if not edge.node.is_stop and edge.node.edges is None:
            self.follow_policy(edge.node, &line)
        if branch.fork:
            self.crowds[branch.fork] += self.recipe.crowding * (1 + 2 * edge.to_twin)
        return 0

    cdef Node follow_policy(self, Node node, Line* line):
        # Plays the likeliest action, on to the end of the turn, and notes the others as branches.
        cdef Action[MAX_ACTIONS] actions
        cdef float[MAX_ACTIONS] logits
        cdef int index, best = 0, fork = len(self.forks)
        cdef int count = self.list_choices(&line.state, actions)
        policy_logits(self.weights, self.rules, self.engine.setup, &line.state, actions, count,
                      logits)
        for index in range(1, count):
            if logits[index] > logits[best]:
                best = index
        self.forks.append(node)
        cdef Node end = self.take(node, line, actions[best]).node
        if not end.is_stop and end.edges is None:
            end = self.follow_policy(end, line)
        if not node.is_stop:
            node.estimate = end.estimate
        if fork >= MAX_BRANCHES:
            return end
        self.crowds[fork] = 0
        for index in range(count):
            if index != best and self.branch_count < MAX_BRANCHES:
                self.branches[self.branch_count] = Branch(
                    fork, actions[index],
                    end.estimate - self.recipe.doubt * log1pf(logits[best] - logits[index])
                    - self.recipe.noise * <float>log(-log(1e-12 + 0.999999 * unit(&self.rng))))
                self.branch_count += 1
        return end

    cdef int list_choices(self, const AnyState* state, Action* actions) noexcept:
        cdef int count = self.rules.legal(self.engine.setup, state, actions)
        return drop_waste(self.rules, self.engine.setup, state, actions, count)

    cdef Edge take(self, Node node, Line* line, Action action):
        cdef Edge edge = Edge.__new__(Edge)
        edge.action, edge.sibling = action, node.edges
        node.edges = edge
        edge.node = self.arrive(line, self.rules.apply(self.engine.setup, &line.state, action),
                                edge)
        return edge

    cdef bint play_forced(self, Line* line, int mover, Description* description) noexcept:
        # Plays on to a choice or a stop, and says whether it is a stop.
        cdef const void* setup = self.engine.setup
        cdef Action[MAX_ACTIONS] actions
        cdef int stream
        cdef Rng luck
        while mover != OVER:
            if mover == CHANCE:
                stream = self.rules.stream(setup, &line.state)
                luck = seeded(self.seed, 1 + stream + MAX_STREAMS * line.draws[stream])
                line.draws[stream] += 1
                actions[0] = self.rules.draw(setup, &line.state, &luck)
            elif self.rules.turn_of(setup, &line.state) > self.turn and describe_position(
                    self.rules, setup, &line.state, 1, description):
                return True
            elif self.list_choices(&line.state, actions) > 1:
                return False
            mover = self.rules.apply(setup, &line.state, actions[0])
        self.rules.scores(setup, &line.state, description.scores)
        return True

    cdef Node arrive(self, Line* line, int mover, Edge edge):
        # The node that a step has led to, which is new unless another way led there too.
        cdef Description description
        cdef bint is_stop = self.play_forced(line, mover, &description)
        cdef bytes key = (<const char*>line)[:self.line_size]
        cdef Node node = Node.__new__(Node), earlier
        node.line, node.is_stop = key, is_stop
        if not is_stop:
            return self.reached.setdefault(key, node)
        node.score = node.estimate = node.value = node.result = description.scores[0]
        if self.rules.mover(&line.state) == OVER:
            node.is_over = node.is_backed_up = True
            return node
        node.features = (<const char*>description.features[0])[:sizeof(description.features[0])]
        node.turn = self.rules.turn_of(self.engine.setup, &line.state)
        cdef dict stage = self.stages.get(node.turn)
        if stage is None:
            stage = self.stages[node.turn] = {}
        earlier = stage.setdefault((node.features, node.score), node)
        if earlier is node:
            estimate(self.weights, self.rules, &description, 1, &node.estimate)
        else:
            edge.to_twin = earlier.line != key
        return earlier

    cdef list select(self, list stops, Node favourite):
        # The best by estimate, with a bonus for features that few of those already kept have.
        # Without it the beam would hold one plan, with small changes.
        cdef Node node, best
        cdef const Feature* features
        cdef list kept = []
        cdef int index
        stops.sort(key=_estimate_of, reverse=True)
        memset(self.holders, 0, self.rules.value_rows * sizeof(int))
        for node in stops:
            node.value = node.estimate + 2 * self.recipe.novelty
        while len(kept) < min(self.width, len(stops)):
            best = favourite if favourite.turn == self.turn and not (
                favourite.is_kept or favourite.is_over or not favourite.is_stop) else None
            if best is None:
                for node in stops:
                    # A bonus only ever falls, so most need not be worked out again.
                    if not node.is_kept and (best is None or node.value > best.value):
                        node.value = min(node.value, node.estimate + self.bonus(node))
                        if best is None or node.value > best.value:
                            best = node
            best.is_kept = True
            kept.append(best)
            features = <const Feature*><const char*>best.features
            for index in range(POSITION_FEATURES):
                self.holders[features[index]] += 1
        for node in stops:
            if not node.is_kept:
                node.line = node.features = None
        return kept

    cdef float bonus(self, Node node) noexcept:
        cdef const Feature* features = <const Feature*><const char*>node.features
        cdef float total = 0, holders
        cdef int index
        for index in range(POSITION_FEATURES):
            if not features[index]:
                break
            holders = 1 + self.holders[features[index]]
            total += 1 / (holders * holders)
        return self.recipe.novelty * sqrtf(total)

    # Backward: the targets.

    cdef int back_up_stage(self, list kept) except -1:
        cdef Node node
        cdef float error = 0
        for node in kept:
            self.back_up(node)
            error += (node.value - node.estimate) / len(kept)
            self.record_position(node, self.recipe.position_repeats)
            if unit(&self.rng) < self.recipe.decision_share:
                self.record_turn(node, False)
        self.errors[(<Node>kept[0]).turn] = error
        return 0

    cdef int back_up(self, Node node) except -1:
        cdef Edge edge = node.edges
        if node.is_backed_up:
            return 0
        node.is_backed_up, node.value, node.result = True, -INFINITY, -INFINITY
        if edge is None:
            # The best of many estimates is too high, and turn after turn that would add up. So a
            # stop that was dropped is taken to be as far out as those that were kept.
            node.value = node.estimate + <float>self.errors[node.turn]
        while edge is not None:
            self.back_up(edge.node)
            node.value = max(node.value, edge.node.value)
            if not edge.to_twin:
                node.result = max(node.result, edge.node.result)
            edge = edge.sibling
        return 0

    cdef float worth(self, Edge edge, bint by_result) noexcept:
        if by_result:
            return -INFINITY if edge.to_twin else edge.node.result
        return edge.node.value - self.recipe.twin_cost * edge.to_twin

    cdef Edge best_edge(self, Node node, bint by_result):
        # Of equals, the first that was tried.
        cdef Edge edge = node.edges, best = edge
        while edge is not None:
            if self.worth(edge, by_result) >= self.worth(best, by_result):
                best = edge
            edge = edge.sibling
        return best

    cdef Position record_best_game(self, Node node):
        while not node.is_over:
            if node.is_stop:
                self.record_position(node, self.recipe.best_repeats)
            node = self.record_turn(node, True)
        return self.engine.wrap(<const char*>node.line + MAX_STREAMS)

    cdef Node record_turn(self, Node node, bint by_result):
        # Records the decisions of the best way through a turn, and returns where it ends.
        cdef Description description
        cdef Line line
        cdef Edge best
        memcpy(&line, <const char*>node.line, self.line_size)
        self.turn = node.turn if node.is_stop else -1
        while True:
            best = self.best_edge(node, by_result)
            if by_result or node.edges.sibling is not None:
                self.record_decision(node, &line.state, best if by_result else None)
            node = best.node
            if node.is_stop:
                return node
            self.play_forced(&line, self.rules.apply(self.engine.setup, &line.state, best.action),
                             &description)

    cdef int record_decision(self, Node node, const AnyState* state, Edge played) except -1:
        # The target is the action *played*, or else follows the values of those that were tried.
        cdef Action[MAX_ACTIONS] actions
        cdef float[MAX_ACTIONS] odds
        cdef Decision decision
        cdef Edge edge
        cdef float worth, total = 0, highest = -INFINITY
        cdef int index, count = self.list_choices(state, actions)
        describe_decision(self.rules, self.engine.setup, state, actions, count, &decision)
        run_policy(self.weights, &decision, count, odds)
        for index in range(count):
            edge = node.edges
            while edge is not None and edge.action != actions[index]:
                edge = edge.sibling
            if played is not None:
                odds[index] = 0 if edge is played else -INFINITY
            else:
                worth = -self.recipe.untried_cost
                if edge is not None:
                    worth = self.worth(edge, False) - node.value
                odds[index] = self.recipe.kept * odds[index] + worth / self.recipe.temperature
            highest = max(highest, odds[index])
        for index in range(count):
            odds[index] = expf(odds[index] - highest)
            total += odds[index]
        for index in range(count):
            odds[index] /= total
        for _ in range(1 if played is None else self.recipe.best_repeats):
            self.write("contexts", decision.context, sizeof(decision.context))
            self.write("counts", &count, sizeof(count))
            self.write("actions", decision.actions, count * ACTION_FEATURES * sizeof(Feature))
            self.write("script_logits", decision.script_logits, count * sizeof(float))
            self.write("policy", odds, count * sizeof(float))
        return 0

    cdef int record_position(self, Node node, int repeats) except -1:
        cdef float target = (node.value - node.score) / <int>POINTS_UNIT
        for _ in range(repeats):
            self.arrays["positions"].extend(node.features)
            self.write("values", &target, sizeof(target))
        return 0

    cdef int write(self, str name, const void* data, size_t size) except -1:
        self.arrays[name].extend((<const char*>data)[:size])
        return 0
