package loader

import (
	"errors"

	"golang.org/x/sys/unix"
)

// slotAlignment is a multiple of any page size. The Python package uses the same.
const slotAlignment = 1 << 16

// mapSlot maps one batch's part of the file that the Python package shares.
func mapSlot(descriptor, slot, size int) ([]byte, error) {
	offset := int64(slot) * int64((size+slotAlignment-1)/slotAlignment*slotAlignment)
	var file unix.Stat_t
	if err := unix.Fstat(descriptor, &file); err != nil {
		return nil, err
	} else if slot < 0 || offset+int64(size) > file.Size {
		return nil, errors.New("the slot is outside the file")
	}
	return unix.Mmap(descriptor, offset, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_POPULATE)
}

func unmap(memory []byte) { _ = unix.Munmap(memory) } // it fails only for what is not mapped
