"""Trains a small policy and value network on the sets that prepare.sh makes.

Run it as it is, or under torchrun for several processes.
"""

import argparse
from pathlib import Path

import torch
import torch.distributed as dist
from torch import Tensor, nn
from torch.nn import functional

import idaten


class Network(nn.Module):
    """A few residual blocks. The policy is 27 planes, one for each class of label."""

    def __init__(self, channels: int, blocks: int) -> None:
        super().__init__()
        self.board = nn.Conv2d(62, channels, 3, padding=1)
        self.hands = nn.Linear(57, channels)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.Conv2d(channels, channels, 3, padding=1, bias=False), nn.BatchNorm2d(channels), nn.ReLU())
            for _ in range(blocks)
        )
        self.policy = nn.Conv2d(channels, 27, 1)
        self.bias = nn.Parameter(torch.zeros(27 * 81))
        self.value = nn.Linear(channels, 1)

    def forward(self, features1: Tensor, features2: Tensor) -> tuple[Tensor, Tensor]:
        hands = self.hands(features2[:, :, 0, 0])  # each of these planes has one value
        x = functional.relu(self.board(features1) + hands[:, :, None, None])
        for block in self.blocks:
            x = x + block(x)
        return self.policy(x).flatten(1) + self.bias, self.value(x.mean((2, 3)))[:, 0]


def predict(network: nn.Module, batch: idaten.Batch) -> tuple[Tensor, Tensor]:
    """Returns the logits of the moves, with the illegal ones ruled out, and those of a win."""
    moves, win = network(torch.from_numpy(batch.features1), torch.from_numpy(batch.features2))
    return moves.masked_fill(~torch.from_numpy(batch.mask), -1e4), win


def train(network: nn.Module, loader: idaten.Loader, optimizer: torch.optim.Optimizer) -> float:
    """Runs one epoch, and returns its mean loss."""
    network.train()
    total = 0.0
    for batch in loader:
        moves, win = predict(network, batch)
        loss = functional.cross_entropy(moves, torch.from_numpy(batch.label), ignore_index=-1)
        # Not batch.value, since most game records have no scores, and prepare.sh fills those with 0.
        loss = loss + functional.binary_cross_entropy_with_logits(win, torch.from_numpy(batch.outcome))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item()
    return total / len(loader)


def evaluate(network: nn.Module, loader: idaten.Loader) -> str:
    """Tells how often the network finds the move played and the winner, over all the processes."""
    network.eval()
    sums = torch.zeros(5, dtype=torch.float64)
    with torch.no_grad():
        for batch in loader:
            moves, win = predict(network, batch)
            labelled, result = batch.label >= 0, 2 * batch.outcome - 1
            sums += torch.tensor(
                [
                    labelled.sum(),
                    (moves.argmax(1).numpy() == batch.label).sum(),
                    (1 / torch.from_numpy(batch.mask).sum(1).numpy()[labelled]).sum(),
                    (result != 0).sum(),
                    (win.sign().numpy() * result > 0).sum(),
                ]
            )
    if dist.is_initialized():
        dist.all_reduce(sums)
    played, right, chance, decided, winners = sums.tolist()
    played, decided = max(played, 1), max(decided, 1)
    return f"move {right / played:.1%} (chance {chance / played:.1%}), winner {winners / decided:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, help="the folder with train.hcpe and test.hcpe")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch-size", type=int, default=128, help="for each process")
    parser.add_argument("--channels", type=int, default=32)
    parser.add_argument("--blocks", type=int, default=2)
    parser.add_argument("--save", type=Path, help="write the weights to this file")
    args = parser.parse_args()

    torch.manual_seed(0)
    network: nn.Module = Network(args.channels, args.blocks)
    shared, rank = network, 0
    if dist.is_torchelastic_launched():
        dist.init_process_group("gloo")
        shared, rank = nn.parallel.DistributedDataParallel(network), dist.get_rank()
    optimizer = torch.optim.AdamW(network.parameters(), lr=3e-3)

    def loader(name: str, mirror: bool) -> idaten.Loader:
        return idaten.Loader(args.sets / name, args.batch_size, mask=True, mirror=mirror)  # this process's share

    with loader("train.hcpe", mirror=True) as training, loader("test.hcpe", mirror=False) as test:
        for epoch in range(args.epochs + 1):
            loss = f"loss {train(shared, training, optimizer):.3f}" if epoch else "untrained"
            held_out = evaluate(network, test)
            if rank == 0:
                print(f"epoch {epoch}: {loss}; held out: {held_out}", flush=True)

    if rank == 0:
        start = idaten.encode(["startpos"])
        logits, _ = network(torch.from_numpy(start.features1), torch.from_numpy(start.features2))
        print("first move:", start.best_moves(logits.detach().numpy())[0])
        if args.save:
            torch.save(network.state_dict(), args.save)
    if dist.is_initialized():
        dist.destroy_process_group()


if __name__ == "__main__":
    main()
