"""Shogi for training networks: batches of records, and boards for self-play, as NumPy arrays.

The work is done by the `idaten` command: `$IDATEN`, or `idaten` on the `PATH`.
"""

from ._arrays import Cells, Planes, unpack
from ._batch import Batch
from ._board import BLACK, WHITE, Board, Outcome
from ._boards import MAX_BOARDS, MAX_MATE_PLIES, Boards, Encoded, Mates, Outcomes
from ._command import Error
from ._loader import Loader
from ._positions import Positions, encode
from ._records import GameWriter, Sample, samples
from ._server import Declaration, IllegalMoveError

__all__ = [
    "BLACK",
    "MAX_BOARDS",
    "MAX_MATE_PLIES",
    "WHITE",
    "Batch",
    "Board",
    "Boards",
    "Cells",
    "Declaration",
    "Encoded",
    "Error",
    "GameWriter",
    "IllegalMoveError",
    "Loader",
    "Mates",
    "Outcome",
    "Outcomes",
    "Planes",
    "Positions",
    "Sample",
    "encode",
    "samples",
    "unpack",
]
