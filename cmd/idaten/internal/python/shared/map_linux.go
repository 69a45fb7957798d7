package shared

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapFile maps whole huge pages, and tries to have them kept as such.
func mapFile(descriptor int, offset int64, size int) ([]byte, error) {
	room, err := unix.Mmap(-1, 0, size+slotUnit, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, err
	}
	memory := room[-uintptr(unsafe.Pointer(&room[0]))%slotUnit:][:size]
	_, err = unix.MmapPtr(descriptor, offset, unsafe.Pointer(&memory[0]), uintptr(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_FIXED)
	if err != nil {
		return nil, err
	}
	// A float32 sample covers ten small pages, and finding them slows both processes.
	// The system makes a huge page only where there is a small one already.
	for at := 0; at < size; at += slotUnit {
		memory[at] = 0
	}
	_ = unix.Madvise(memory, unix.MADV_COLLAPSE) // small pages work too
	return memory, nil
}
