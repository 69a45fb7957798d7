"""Times the loader's float32 batches of 1,024, in processor time for each sample.

Both processes count, from the command's start to its end. If dlshogi is installed, its
hcpe_decode_with_value is timed between the runs, on batches that are gathered beforehand.
"""

import argparse
import os
import statistics
import time

import numpy as np

import idaten

BATCH_SIZE = 1024


def processor_time() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def time_loader(path: str, epochs: int) -> float:
    start, samples = processor_time(), 0
    with idaten.Loader(path, BATCH_SIZE) as loader:
        for _ in range(epochs):
            samples += sum(len(batch) for batch in loader)
    return (processor_time() - start) / samples


def time_dlshogi(path: str, batches: int = 100) -> float | None:
    try:
        from dlshogi import cppshogi
    except ImportError:
        return None
    records = np.memmap(path, np.uint8, "r").reshape(-1, 38)
    picks = [records[np.random.default_rng(i).integers(len(records), size=BATCH_SIZE)] for i in range(batches)]
    planes = [np.ones((BATCH_SIZE, count, 9, 9), np.float32) for count in (62, 57)]
    targets = [np.ones(BATCH_SIZE, dtype) for dtype in (np.int64, np.float32, np.float32)]
    start = time.process_time()
    for batch in picks:
        cppshogi.hcpe_decode_with_value(batch, *planes, *targets)
    return (time.process_time() - start) / (batches * BATCH_SIZE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="hcpe records, a million or more")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--epochs", type=int, default=1, help="in each run")
    args = parser.parse_args()

    ratios = []
    for _ in range(args.runs):
        before, ours, after = time_dlshogi(args.file), time_loader(args.file, args.epochs), time_dlshogi(args.file)
        line = f"idaten {ours * 1e9:.0f} ns"
        if before and after:
            theirs = (before + after) / 2
            ratios.append(theirs / ours)
            line += f", dlshogi {theirs * 1e9:.0f} ns, ratio {ratios[-1]:.2f}"
        print(line, flush=True)
    if ratios:
        print(f"median ratio {statistics.median(ratios):.2f}")


if __name__ == "__main__":
    main()
