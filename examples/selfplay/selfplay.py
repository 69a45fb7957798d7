"""Plays games with the network of examples/train, writes them, and trains on them, turn after turn.

The folder gets games-N.hcpe3 for each turn, and network.pt. A later run goes on from what it finds there.
"""

import argparse
import itertools
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from search import Evaluate, Floats, play
from torch import nn
from torch.nn import functional

import idaten

sys.path.append(str(Path(__file__).resolve().parents[1] / "train"))
from train import Network

WINDOW = 10  # training reads the games of so many turns


def evaluator(network: nn.Module) -> Evaluate:
    def evaluate(inputs: idaten.Encoded) -> tuple[Floats, Floats]:
        with torch.inference_mode():
            logits, win = network(torch.from_numpy(inputs.features1), torch.from_numpy(inputs.features2))
        return logits.numpy(), torch.tanh(win / 2).numpy()  # the logit of a win, as a result from -1 to 1

    return evaluate


def write_games(network: nn.Module, path: Path, args: argparse.Namespace, rng: np.random.Generator) -> str:
    """Plays one turn's games, and tells how they ended."""
    network.eval()
    with (
        idaten.Boards(["startpos"] * args.games, max_moves=args.max_moves) as boards,
        idaten.GameWriter(path, max_moves=args.max_moves) as writer,
    ):
        for game in play(boards, args.simulations, evaluator(network), rng):
            writer.write(**game)
        endings = Counter(boards.outcomes().ending.tolist()).most_common()
        return f"{boards.plies().sum()} moves; " + ", ".join(f"{count} {ending}" for ending, count in endings)


def train_on(network: nn.Module, files: list[Path], optimizer: torch.optim.Optimizer, seed: int) -> float:
    """Runs one epoch towards the visits and the results, and returns its mean loss."""
    network.train()
    losses = []
    with idaten.Loader(files, 128, seed=seed, mask=True, mirror=True) as loader:
        for batch in loader:
            logits, win = network(torch.from_numpy(batch.features1), torch.from_numpy(batch.features2))
            logits = logits.masked_fill(~torch.from_numpy(batch.mask), -1e4)
            loss = functional.cross_entropy(logits, torch.from_numpy(batch.policy))
            loss = loss + functional.binary_cross_entropy_with_logits(win, torch.from_numpy(batch.outcome))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            losses.append(loss.item())
    return float(np.mean(losses))


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--turns", type=positive, default=1)
    parser.add_argument("--games", type=positive, default=64, help="in each turn, all played at once")
    parser.add_argument("--simulations", type=positive, default=16, help="for each move")
    parser.add_argument("--max-moves", type=positive, default=256)
    parser.add_argument("--weights", type=Path, help="start from what train.py --save wrote, if the folder has none")
    parser.add_argument("--channels", type=positive, default=32)
    parser.add_argument("--blocks", type=int, default=2)
    args = parser.parse_args()

    torch.manual_seed(0)
    network, saved = Network(args.channels, args.blocks), args.folder / "network.pt"
    if weights := saved if saved.exists() else args.weights:
        network.load_state_dict(torch.load(weights))
    optimizer = torch.optim.AdamW(network.parameters(), lr=1e-3)

    def games_of(turn: int) -> Path:
        return Path(args.folder, f"games-{turn}.hcpe3")

    args.folder.mkdir(parents=True, exist_ok=True)
    new_turns = (turn for turn in itertools.count(1) if not games_of(turn).exists())
    for turn in itertools.islice(new_turns, args.turns):
        played = write_games(network, games_of(turn), args, np.random.default_rng(turn))
        recent = [games_of(earlier) for earlier in range(max(turn - WINDOW, 0) + 1, turn + 1)]
        loss = train_on(network, recent, optimizer, turn)
        torch.save(network.state_dict(), partial := saved.with_suffix(".partial"))
        partial.replace(saved)  # so that Ctrl-C never leaves half a network
        print(f"turn {turn}: {args.games} games of {played}; loss {loss:.3f}", flush=True)


if __name__ == "__main__":
    main()
