"""Brings a loader's batches from the command."""

from typing import Any

from numpy.typing import NDArray

from ._command import Command
from ._memory import Memory


class Feed:
    """A command that has counted its files. It makes one batch ahead of the one that is asked for."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self._memory = Memory()
        self._slot: int | None = None  # where the batch that has been ordered will be
        self.command = Command({"serve": "loader", **request, "memory": self._memory.request}, self._memory.descriptors)
        try:
            self.description: dict[str, Any] = self.command.reply()
            self._memory.allocate(self.description["size"])
        except BaseException:
            self.command.close()
            raise

    def begin(self, epoch: int, salt: int) -> None:
        """Starts an epoch that has at least one batch, and drops what is left of the last."""
        if self._slot is not None:
            self.command.reply()
        self.command.send({"epoch": epoch, "salt": salt})
        self._order()

    def take(self, more: bool) -> dict[str, NDArray[Any]]:
        """Returns the next batch, which is the caller's for as long as it keeps any part of it."""
        slot, self._slot = self._slot, None
        assert slot is not None
        rows = self.command.reply()
        arrays = self._memory.take(slot, self.description, rows)
        if more:
            self._order()
        return arrays

    def _order(self) -> None:
        self._slot = self._memory.free_slot()
        self.command.send({"slot": self._slot})
