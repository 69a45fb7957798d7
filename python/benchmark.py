"""Times the package in processor time, its own process and the command's together, from start to end.

A peer that is installed is timed before and after each run: dlshogi for the loader, and cshogi for the boards.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import idaten
from idaten._server import common

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples/selfplay"))
from search import Floats, search

BATCH_SIZE = 1024
GAMES = Path(__file__).resolve().parents[1] / "internal/testkit/cases/testdata/games.usi"
PLIES = 80


def processor_time() -> float:
    """A command counts once it has ended. Windows does not tell a child's time."""
    if sys.platform == "win32":
        raise SystemExit("the benchmark needs Linux or macOS")
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def compare(name: str, runs: int, ours: Callable[[], float], peer: str, theirs: Callable[[], float]) -> None:
    """Prints the medians of the times, which are in seconds an item, and of the ratios."""
    our_times, their_times = [], []
    try:
        their_times.append(theirs())
    except ImportError:
        print(f"{peer} is not installed")
    for _ in range(runs):
        our_times.append(ours())
        if their_times:
            their_times.append(theirs())
    line = f"{name}: {statistics.median(our_times) * 1e6:.2f} µs"
    if their_times:
        ratios = [(their_times[run] + their_times[run + 1]) / 2 / our_times[run] for run in range(runs)]
        line += f", {peer} {statistics.median(their_times) * 1e6:.2f} µs"
        line += f", ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(line, flush=True)


def time_loader(path: str, epochs: int) -> float:
    start, samples = processor_time(), 0
    with idaten.Loader(path, BATCH_SIZE) as loader:
        for _ in range(epochs):
            samples += sum(len(batch) for batch in loader)
    return (processor_time() - start) / samples


def time_dlshogi(path: str, batches: int = 100) -> float:
    """Its batches are gathered beforehand."""
    from dlshogi import cppshogi

    records = np.memmap(path, np.uint8, "r").reshape(-1, 38)
    picks = [records[np.random.default_rng(i).integers(len(records), size=BATCH_SIZE)] for i in range(batches)]
    planes = [np.ones((BATCH_SIZE, count, 9, 9), np.float32) for count in (62, 57)]
    targets = [np.ones(BATCH_SIZE, dtype) for dtype in (np.int64, np.float32, np.float32)]
    start = time.process_time()
    for batch in picks:
        cppshogi.hcpe_decode_with_value(batch, *planes, *targets)
    return (time.process_time() - start) / (batches * BATCH_SIZE)


def read_games(count: int) -> list[list[str]]:
    """Gives the first moves of the tests' games, which it repeats if it has to."""
    games = [line.partition("startpos moves")[2].split()[:PLIES] for line in GAMES.read_text().splitlines()]
    games = [moves for moves in games if len(moves) == PLIES]
    return [games[i % len(games)] for i in range(count)]


def labels_of(games: list[list[str]]) -> NDArray[np.int16]:
    """Gives a row for each ply."""
    labels = np.zeros((PLIES, len(games)), np.int16)
    with idaten.Boards(["startpos"] * len(games)) as boards:
        for ply in range(PLIES):
            places = [legal.index(game[ply]) for legal, game in zip(boards.legal_moves(), games, strict=True)]
            labels[ply] = boards.legal_labels()[np.arange(len(games)), places]
            boards.push(labels[ply])
    return labels


def time_steps(labels: NDArray[np.int16], rounds: int) -> float:
    start = processor_time()
    with idaten.Boards(["startpos"] * labels.shape[1]) as boards:
        for _ in range(rounds):
            boards.reset()
            for row in labels:
                boards.push(row)
                batch = boards.encode()  # held until the next is there, as in any loop
    assert batch.mask.any()
    return (processor_time() - start) / (rounds * labels.size)


def time_cshogi_steps(games: list[list[str]]) -> float:
    """Fills the same arrays, which are allocated once, from moves that are parsed beforehand."""
    import cshogi
    from cshogi.dlshogi import make_input_features, make_move_label

    boards = [cshogi.Board() for _ in games]
    rows = list(zip(*(map(cshogi.Board().push_usi, game) for game in games), strict=True))
    features1, features2 = (np.ones((len(games), count, 9, 9), np.float32) for count in (62, 57))
    mask = np.ones((len(games), 2187), bool)
    # Of the ways to fill a mask from Python, a memoryview is the quickest.
    views = list(zip(boards, features1, features2, (row.data for row in mask), strict=True))
    start = time.process_time()
    for row in rows:
        mask.fill(False)
        for move, (board, first, second, legal) in zip(row, views, strict=True):
            board.push(move)
            make_input_features(board, first, second)
            turn = board.turn
            for legal_move in board.legal_moves:
                legal[make_move_label(legal_move, turn)] = True
    elapsed = time.process_time() - start
    ours = idaten.encode([board.sfen() for board in boards])
    assert np.array_equal(ours.features1, features1) and np.array_equal(ours.features2, features2)
    assert np.array_equal(ours.mask, mask)
    return elapsed / (len(games) * PLIES)


def time_board(games: list[list[str]], abreast: bool) -> float:
    """Plays the games one after another, or abreast, where no call finds its board in the command."""
    common.server(None).command.close()
    start = processor_time()
    boards = [idaten.Board() for _ in games]
    order = [(board, move) for board, game in zip(boards, games, strict=True) for move in game]
    for board, move in [step for ply in range(PLIES) for step in order[ply::PLIES]] if abreast else order:
        board.push(move)
        assert board.legal_moves is not None
    common.server(None).command.close()
    return (processor_time() - start) / len(order)


def time_search(games: list[list[str]], simulations: int = 64) -> float:
    """Searches positions from all through the games. Random numbers, drawn beforehand, stand in for the network."""
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, (2 * len(games), 2187)).astype(np.float32)
    values = rng.uniform(-0.3, 0.3, 2 * len(games)).astype(np.float32)

    def evaluate(inputs: idaten.Encoded) -> tuple[Floats, Floats]:
        first = rng.integers(len(games))
        return logits[first:][: len(inputs.mask)], values[first:][: len(inputs.mask)]

    start = processor_time()
    with idaten.Boards("startpos moves " + " ".join(game[: i % PLIES]) for i, game in enumerate(games)) as boards:
        visits = sum(search(boards, np.arange(len(games)), simulations, evaluate, rng).visits.sum() for _ in range(3))
    return float((processor_time() - start) / visits)


def peak_memory(boards: int) -> float:
    """Gives the MiB of a command that holds so many boards, the two batches that it shares included."""
    program = f"""if True:
        import idaten, resource
        with idaten.Boards(["startpos"] * {boards}) as boards:
            for _ in range({PLIES}):
                boards.push(boards.legal_labels()[:, 0])
                batch = boards.encode()
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
    """
    peak = int(subprocess.run([sys.executable, "-c", program], check=True, capture_output=True).stdout)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", choices=["loader", "boards", "board", "search", "growth"])
    parser.add_argument("file", nargs="?", help="for the loader: hcpe records, a million or more")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--epochs", type=int, default=1, help="of the loader, in each run")
    parser.add_argument("--boards", type=int, default=256)
    parser.add_argument("--temporary-file", action="store_true", help="share memory as on macOS")
    args = parser.parse_args()
    if (args.work == "loader") != (args.file is not None):
        parser.error("the loader needs a file, and nothing else takes one")
    if args.temporary_file:
        idaten._memory.memory_file = lambda: None

    def median(run: Callable[[], float]) -> float:
        return statistics.median(run() for _ in range(args.runs))

    games = read_games(args.boards)
    if args.work == "loader":
        ours, theirs = lambda: time_loader(args.file, args.epochs), lambda: time_dlshogi(args.file)
        compare("a sample", args.runs, ours, "dlshogi", theirs)
    elif args.work == "boards":
        labels = labels_of(games)
        compare("a board's step", args.runs, lambda: time_steps(labels, 10), "cshogi", lambda: time_cshogi_steps(games))
    elif args.work == "board":
        alone, abreast = median(lambda: time_board(games, False)), median(lambda: time_board(games, True))
        print(f"push and legal_moves: {alone * 1e6:.1f} µs, or {abreast * 1e6:.1f} µs on {len(games)} boards in turn")
    elif args.work == "search":
        print(f"{1 / median(lambda: time_search(games)):,.0f} simulations a second")
    else:
        few = labels_of(games)
        many = np.tile(few, 10)
        times = [(time_steps(few, 5), time_steps(many, 2)) for _ in range(args.runs)]
        for count, column in zip((args.boards, 10 * args.boards), zip(*times, strict=True), strict=True):
            print(f"{count} boards: {statistics.median(column) * 1e6:.2f} µs a step, {peak_memory(count):.0f} MiB")


if __name__ == "__main__":
    main()
