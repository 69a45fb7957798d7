//go:build unix

package shared

import (
	"errors"

	"golang.org/x/sys/unix"
)

func (m *Memory) mapSlot(number, size int) ([]byte, error) {
	offset := int64(number) * int64(size)
	var file unix.Stat_t
	if err := unix.Fstat(m.File, &file); err != nil {
		return nil, err
	} else if number < 0 || offset+int64(size) > file.Size {
		return nil, errors.New("the slot is outside the file")
	}
	return mapFile(m.File, offset, size)
}
