"""Memory that the command fills, and that is then lent to the caller as arrays."""

import ctypes
import mmap
import os
import sys
import tempfile
import threading
import uuid
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import views

if sys.platform != "win32":
    import fcntl

# A training loop needs three: the batch that it still holds, the one that it gets, and the one being made.
SLOTS = 4
SLOT_UNIT = 2 << 20  # a huge page; the command rounds the size of a slot up to the same
MFD_CLOEXEC = 1
MAP_FIXED = 0x10  # on Linux, macOS and the BSDs


def memory_file() -> int | None:
    """Returns the descriptor of a file that is only ever in memory, where the system has such."""
    # Not os.memfd_create, which conda-forge's Python lacks: it is built against an old C library.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "memfd_create"):
        file: int = libc.memfd_create(b"idaten", MFD_CLOEXEC)
        if file >= 0:  # or a sandbox forbids it
            return file
    return None


class _File:
    """A file without a name, so that none is left behind. Windows needs none."""

    def __init__(self) -> None:
        self.descriptor: int = -1
        if sys.platform != "win32":
            file = memory_file()
            with tempfile.TemporaryFile() if file is None else open(file, "r+b") as opened:
                # In the command, a number below 3 is a standard stream's.
                self.descriptor = fcntl.fcntl(opened, fcntl.F_DUPFD_CLOEXEC, 3)

    def __del__(self, close: Callable[[int], None] = os.close) -> None:  # os may be gone as the program ends
        if self.descriptor >= 0:
            close(self.descriptor)


class _Mapping(mmap.mmap):
    """One slot. It lasts as long as any array in it."""

    file: _File
    offset: int
    lent: "weakref.ref[NDArray[np.uint8]] | None" = None
    shared = True

    def is_lent(self) -> bool:
        return self.shared and self.lent is not None and self.lent() is not None


class Memory:
    """Slots of one size, which the command maps too. A slot takes memory only once it is used."""

    def __init__(self) -> None:
        self._file = _File()
        self._name = f"idaten-{uuid.uuid4().hex}-"
        self._mappings: dict[int, _Mapping] = {}
        self._size = self._stride = 0
        self.request: dict[str, Any] = {"file": self._file.descriptor, "name": self._name}
        self.descriptors = () if sys.platform == "win32" else (self._file.descriptor,)

    def allocate(self, size: int) -> None:
        """Sets the size of the slots, once, before any is used."""
        self._size, self._stride = size, -(-size // SLOT_UNIT) * SLOT_UNIT
        if sys.platform != "win32":
            os.ftruncate(self._file.descriptor, SLOTS * self._stride)

    def free_slot(self, other_than: int | None = None) -> int | None:
        """Returns a slot that the command may fill. There is always one, since `take` never lends the last."""
        for slot in range(SLOTS):
            if slot != other_than and (slot not in self._mappings or not self._mappings[slot].is_lent()):
                return slot
        return None

    def look(self, slot: int) -> NDArray[np.uint8]:
        """Returns a slot's bytes, which are good until the command fills it again."""
        if slot not in self._mappings or not self._mappings[slot].shared:
            if sys.platform == "win32":
                mapping = _Mapping(-1, self._stride, f"{self._name}{slot}")
            else:
                mapping = _Mapping(self._file.descriptor, self._stride, offset=slot * self._stride)
            mapping.file, mapping.offset = self._file, slot * self._stride
            self._mappings[slot] = mapping
        return np.frombuffer(self._mappings[slot], np.uint8, self._size)

    def take(self, slot: int, layout: dict[str, Any], rows: int) -> dict[str, NDArray[Any]]:
        """Returns a slot's arrays, which are the caller's for as long as it keeps any part of them."""
        if self.free_slot(other_than=slot) is None:  # the caller is keeping batches
            return {name: array.copy() for name, array in views(self.look(slot), layout, rows).items()}
        with _lending:
            data, mapping = self.look(slot), self._mappings[slot]
            mapping.lent = weakref.ref(data)  # every view of data keeps it alive
            _ever_lent.add(mapping)
        return views(data, layout, rows)


_lending = threading.RLock()
_ever_lent: "weakref.WeakSet[_Mapping]" = weakref.WeakSet()


def _unshare_what_is_lent() -> None:
    """Turns the callers' arrays into ordinary memory, at the same address, before a fork.

    Otherwise each process would see what the other writes, and the child what the command writes next.
    """
    _lending.acquire()
    for mapping in list(_ever_lent):
        if sys.platform != "win32" and mapping.is_lent():
            data, remap = np.frombuffer(mapping, np.uint8), ctypes.CDLL(None, use_errno=True).mmap
            remap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long]
            remap.restype = ctypes.c_void_p
            access, flags = mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_PRIVATE | MAP_FIXED
            address = data.ctypes.data
            if remap(address, len(data), access, flags, mapping.file.descriptor, mapping.offset) != address:
                raise OSError(ctypes.get_errno(), "cannot make a batch private before a fork")
            data[:: mmap.PAGESIZE] |= 0  # a private page follows the file until it is written to
            mapping.shared = False


if sys.platform != "win32":
    os.register_at_fork(before=_unshare_what_is_lent, after_in_parent=_lending.release, after_in_child=_lending.release)
