package shared

import (
	"strconv"
	"unsafe"

	"golang.org/x/sys/windows"
)

// mapSlot opens a mapping that no file backs, so that batches never go to a disk.
// Whichever process names it first creates it.
func (m *Memory) mapSlot(number, size int) ([]byte, error) {
	name, err := windows.UTF16PtrFromString(m.Name + strconv.Itoa(number))
	if err != nil {
		return nil, err
	}
	// The handle stays open, since the name goes with the last one.
	mapping, err := windows.CreateFileMapping(windows.InvalidHandle, nil, windows.PAGE_READWRITE, uint32(uint64(size)>>32), uint32(size), name)
	if mapping == 0 { // err is also set for one that exists
		return nil, err
	}
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), nil
}
