"""Batches of shogi training data as NumPy arrays.

The work is done by the `idaten` command: `$IDATEN`, or `idaten` on the `PATH`.
"""

from ._arrays import Cells, Planes, unpack
from ._command import Error
from ._loader import Batch, Loader
from ._positions import Positions, encode

__all__ = ["Batch", "Cells", "Error", "Loader", "Planes", "Positions", "encode", "unpack"]
