"""AlphaZero's tree search, for many games at once, in NumPy.

Each simulation adds one node to every game's tree, so that the network judges a batch of leaves at a time.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import idaten

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
# Gives the logits of all labels, and the expected result for the mover from -1 to 1.
Evaluate = Callable[[idaten.Encoded], tuple[Floats, Floats]]

MOST_MOVES = 593  # of any position
EXPLORATION = 1.5  # how much a move's prior counts against its results
NOISE_SHARE, NOISE_ALPHA = 0.25, 0.15  # of the noise in the root's priors, as in AlphaZero's shogi
SAMPLED_MOVES = 30  # so many moves of a game are drawn by their visits, and later ones are the most visited
MATE_PLIES = 3  # a leaf with such a mate is won, whatever the network thinks


class Trees:
    """A tree for each game that `which` chooses. Node 0 is the root.

    The moves of all nodes lie in one row of edges, each node's side by side.
    """

    def __init__(self, boards: idaten.Boards, which: Indices, simulations: int, evaluate: Evaluate) -> None:
        self.boards, self.which, self.evaluate = boards, which, evaluate
        # By game and node.
        nodes = len(which), simulations + 1
        self.first, self.count = np.zeros(nodes, np.intp), np.zeros(nodes, np.intp)  # of its edges
        self.value = np.zeros(nodes, np.float32)  # for its mover
        self.ended = np.zeros(nodes, bool)
        # By edge. The system gives memory only to those that come to be used.
        self.edges, room = 0, self.first.size * MOST_MOVES
        self.label = np.zeros(room, np.int16)
        self.child = np.zeros(room, np.int32)  # 0 until the move has been tried
        self.prior = np.zeros(room, np.float32)
        self.visits = np.zeros(room, np.float32)
        self.total = np.zeros(room, np.float32)  # of the results, for whoever makes the move

    def expand(self, games: Indices, node: int) -> None:
        """Makes a node of the position on each of these games' boards."""
        which = self.which[games]
        logits, self.value[games, node] = self.evaluate(self.boards.encode(which))
        labels = self.boards.legal_labels(which)
        legal = labels >= 0
        rows, counts, labels = np.nonzero(legal)[0], legal.sum(1), labels[legal]
        weights = np.exp(logits[rows, labels].astype(np.float64).clip(-600, 600))  # which no sum overflows
        new = slice(self.edges, self.edges + len(labels))
        self.label[new], self.prior[new] = labels, weights / np.bincount(rows, weights)[rows]
        self.first[games, node], self.count[games, node] = self.edges + counts.cumsum() - counts, counts
        self.edges = new.stop
        if node > 0:
            outcomes = self.boards.outcomes(which)
            ended = outcomes.over | (self.boards.mates(MATE_PLIES, which).plies > 0)
            self.ended[games, node] = ended
            self.value[games[ended], node] = np.where(outcomes.over, outcomes.result, 1)[ended]

    def add_noise(self, rng: np.random.Generator) -> None:
        """Call it while the roots are the only nodes."""
        noise = rng.gamma(NOISE_ALPHA, size=self.edges) + 1e-30
        noise /= np.add.reduceat(noise, self.first[:, 0]).repeat(self.count[:, 0])
        self.prior[: self.edges] += NOISE_SHARE * (noise - self.prior[: self.edges])

    def select(self, games: Indices, nodes: Indices) -> Indices:
        """Picks an edge of each node, by its mean result and a bonus for having been tried too seldom."""
        counts = self.count[games, nodes]
        starts = counts.cumsum() - counts  # of each node's part of the arrays below
        edges = (self.first[games, nodes] - starts).repeat(counts) + np.arange(counts.sum())
        visits = self.visits[edges]
        urge = EXPLORATION * np.sqrt(np.add.reduceat(visits, starts) + 1)
        scores = self.total[edges] / np.maximum(visits, 1) + urge.repeat(counts) * self.prior[edges] / (visits + 1)
        best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts).repeat(counts))
        chosen: Indices = edges[best[best.searchsorted(starts)]]  # the first of equals
        return chosen

    def simulate(self, new: int) -> None:
        """Goes down each tree to a move that is untried or ends the game, and hands its value back up."""
        count = len(self.which)
        games, leaves, steps = np.arange(count), np.zeros(count, np.intp), []
        while len(games):
            edges = self.select(games, leaves[games])
            steps.append((games, edges))
            untried = self.child[edges] == 0
            self.child[edges[untried]] = new
            leaves[games] = self.child[edges]
            games = games[~untried & ~self.ended[games, leaves[games]]]

        lines = np.full((count, len(steps)), -1)
        for depth, (games, edges) in enumerate(steps):
            lines[games, depth] = self.label[edges]
        self.boards.push(lines, self.which)
        if len(grown := np.flatnonzero(leaves == new)):
            self.expand(grown, new)
        self.boards.pop(self.which, plies=(lines >= 0).sum(1))

        values = self.value[np.arange(count), leaves]
        for games, edges in reversed(steps):
            values[games] *= -1  # one ply up, it is the other player's
            self.visits[edges] += 1
            self.total[edges] += values[games]


class Searched(NamedTuple):
    """For each game: the labels of the legal moves, filled up with -1, their visits, and the value from 0 to 1."""

    labels: NDArray[np.int16]
    visits: NDArray[np.int64]
    value: Floats


def search(
    boards: idaten.Boards, which: Indices, simulations: int, evaluate: Evaluate, rng: np.random.Generator
) -> Searched:
    """Searches from the boards chosen, whose games must not be over, and leaves them as they were."""
    trees = Trees(boards, which, simulations, evaluate)
    trees.expand(np.arange(len(which)), 0)
    trees.add_noise(rng)
    for node in range(1, simulations + 1):
        trees.simulate(node)
    labels = boards.legal_labels(which)
    roots, visits = slice(trees.count[:, 0].sum()), np.zeros(labels.shape, np.int64)
    visits[labels >= 0] = trees.visits[roots]
    results = np.add.reduceat(trees.total[roots], trees.first[:, 0]) / simulations
    return Searched(labels, visits, ((results + 1) / 2).clip(0, 1).astype(np.float32))


def play(
    boards: idaten.Boards, simulations: int, evaluate: Evaluate, rng: np.random.Generator
) -> Iterator[dict[str, Any]]:
    """Plays every board's game to its end, and then yields it as the arguments of `GameWriter.write`."""
    games: list[dict[str, Any]] = [{"start": start, "moves": [], "visits": [], "values": []} for start in boards.usi()]
    which, played = np.flatnonzero(~boards.outcomes().over), 0
    while len(which):
        labels, visits, value = search(boards, which, simulations, evaluate, rng)
        # Dividing by exponential noise makes the largest a draw in proportion to the visits.
        chance = rng.exponential(size=visits.shape) if played < SAMPLED_MOVES else 1
        moves = labels[np.arange(len(which)), (visits / chance).argmax(1)]
        for row, board in enumerate(which):
            tried = visits[row] > 0
            games[board]["moves"].append(moves[row])
            games[board]["visits"].append(dict(zip(labels[row, tried], visits[row, tried], strict=True)))
            games[board]["values"].append(value[row])
        boards.push(moves, which)
        over = boards.outcomes(which).over
        yield from (games[board] for board in which[over])
        which, played = which[~over], played + 1
