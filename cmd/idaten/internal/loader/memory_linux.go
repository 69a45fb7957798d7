package loader

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"
)

// hugePage is what the slots are aligned to. The Python package uses the same.
const hugePage = 2 << 20

// mapSlot maps one batch's part of the file that the Python package shares, until the process ends.
func mapSlot(descriptor, slot, size int) ([]byte, error) {
	stride := (size + hugePage - 1) / hugePage * hugePage
	offset := int64(slot) * int64(stride)
	var file unix.Stat_t
	if err := unix.Fstat(descriptor, &file); err != nil {
		return nil, err
	} else if slot < 0 || offset+int64(stride) > file.Size {
		return nil, errors.New("the slot is outside the file")
	}
	room, err := unix.Mmap(-1, 0, stride+hugePage, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, err
	}
	memory := room[-uintptr(unsafe.Pointer(&room[0]))%hugePage:][:stride]
	_, err = unix.MmapPtr(descriptor, offset, unsafe.Pointer(&memory[0]), uintptr(stride), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_FIXED)
	if err != nil {
		return nil, err
	}
	// A float32 sample covers ten small pages, and finding them slows both processes.
	// The system makes a huge page only where there is a small one already.
	for at := 0; at < stride; at += hugePage {
		memory[at] = 0
	}
	_ = unix.Madvise(memory, unix.MADV_COLLAPSE) // small pages work too
	return memory[:size], nil
}
