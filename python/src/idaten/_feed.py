"""Brings batches from the command, through shared memory or the pipe."""

import ctypes
import mmap
import os
import sys
import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import views
from ._command import Command

# A training loop needs three: the batch that it still holds, the one that it gets, and the one being made.
SLOTS = 4
SLOT_ALIGNMENT = 2 << 20  # a huge page
MFD_CLOEXEC = 1


def shared_file() -> int | None:
    """Returns the descriptor of a file that is only ever in memory, where the system has such."""
    # Not os.memfd_create, which conda-forge's Python lacks: it is built against an old C library.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "memfd_create"):
        file: int = libc.memfd_create(b"idaten", MFD_CLOEXEC)
        if file > 2:
            return file
        if file >= 0:  # or a sandbox forbids it
            os.close(file)  # in the command, that number is a standard stream's
    return None


class Feed:
    """A command that has counted its files. It makes one batch ahead of the one that is asked for."""

    def __init__(self, request: dict[str, Any]) -> None:
        self._memory: mmap.mmap | None = None
        self._slot: int | None = None  # where the batch that has been ordered will be
        self._lent: dict[int, weakref.ref[NDArray[np.uint8]]] = {}
        file = shared_file()
        try:
            self.command = Command({**request, "memory": file or 0}, (file,) if file else ())
            try:
                self.description: dict[str, Any] = self.command.reply()
                self._size: int = self.description["size"]
                self._stride = -(-self._size // SLOT_ALIGNMENT) * SLOT_ALIGNMENT
                if file:
                    os.ftruncate(file, SLOTS * self._stride)  # a slot takes memory only once it is used
                    self._memory = mmap.mmap(file, SLOTS * self._stride)
            except BaseException:
                self.command.close()
                raise
        finally:
            if file is not None:
                os.close(file)

    def begin(self, epoch: int) -> None:
        """Starts an epoch that has at least one batch, and drops what is left of the last."""
        slot = self._free_slot()
        if self._slot is not None:
            slot = self._receive()[0]
        assert slot is not None  # take never lends the last
        self.command.send({"epoch": epoch})
        self._order(slot)

    def take(self, more: bool) -> dict[str, NDArray[Any]]:
        """Returns the next batch, which is the caller's for as long as it keeps any part of it."""
        slot, rows, data = self._receive()
        if self._memory is not None:
            free = self._free_slot(other_than=slot)
            if free is None:  # the caller is keeping batches
                data = data.copy()
            else:
                self._lent[slot], slot = weakref.ref(data), free  # every view of data keeps it alive
        if more:
            self._order(slot)
        return views(data, self.description, rows)

    def _free_slot(self, other_than: int | None = None) -> int | None:
        for slot in range(SLOTS):
            if slot != other_than and (slot not in self._lent or self._lent[slot]() is None):
                return slot
        return None

    def _order(self, slot: int) -> None:
        self._slot = slot
        self.command.send({"slot": slot})

    def _receive(self) -> tuple[int, int, NDArray[np.uint8]]:
        slot, self._slot = self._slot, None
        assert slot is not None
        rows = self.command.reply()
        if self._memory is None:
            return slot, rows, self.command.read(self._size)
        return slot, rows, np.frombuffer(self._memory, np.uint8, self._size, slot * self._stride)
