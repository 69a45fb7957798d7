package shared

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// mostHuge bounds the bytes of a slot that take memory before they are filled. Of very
// many boards, only a few may ever be encoded at a time.
const mostHuge = 128 << 20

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
	huge := memory[:min(size, mostHuge)]
	for at := 0; at < len(huge); at += slotUnit {
		huge[at] = 0
	}
	_ = unix.Madvise(huge, unix.MADV_COLLAPSE) // small pages work too
	return memory, nil
}
