"""The forms that the arrays can have, and checks of options."""

import operator
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import DTypeLike, NDArray

Planes = Literal["dlshogi", "entering-king"]
Cells = Literal["float32", "uint8", "packed"]

FEATURES1_PLANES = 62
# The planes of features2, by the number of bytes that they take when packed.
FEATURES2_PLANES = {8: 57, 15: 119}


def whole(name: str, value: int, least: int, most: int) -> int:
    """Checks a whole number, which may be NumPy's."""
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def one_of(name: str, value: str, known: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in known:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, known))}, not {value!r}")
    return value


def form(planes: Planes, dtype: Cells, compact: bool) -> dict[str, Any]:
    """Checks the options that every request has."""
    return {
        "planes": one_of("planes", planes, get_args(Planes)),
        "dtype": one_of("dtype", dtype, get_args(Cells)),
        "compact": bool(compact),
    }


def views(memory: NDArray[np.uint8], description: dict[str, Any], rows: int) -> dict[str, NDArray[Any]]:
    """Finds the arrays in the memory that the command has filled."""
    arrays = {}
    for array in description["arrays"]:
        arrays[array["name"]] = np.ndarray((rows, *array["row"]), array["dtype"], memory, array["offset"])
    return arrays


def unpack(
    features1: NDArray[np.uint8], features2: NDArray[np.uint8], dtype: DTypeLike = np.float32
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Expands rows of packed planes to the shapes (N, 62, 9, 9) and (N, 57 or 119, 9, 9)."""
    cells = FEATURES1_PLANES * 81
    if features1.shape[1:] != ((cells + 7) // 8,) or features2.ndim != 2 or features2.shape[1] not in FEATURES2_PLANES:
        raise ValueError(f"packed planes are (N, 628) and (N, 8 or 15), not {features1.shape} and {features2.shape}")
    first = np.unpackbits(features1, axis=1, count=cells, bitorder="little")
    second = np.unpackbits(features2, axis=1, count=FEATURES2_PLANES[features2.shape[1]], bitorder="little")
    return (
        first.reshape(-1, FEATURES1_PLANES, 9, 9).astype(dtype),
        np.broadcast_to(second[:, :, None, None], (*second.shape, 9, 9)).astype(dtype, order="C"),
    )
