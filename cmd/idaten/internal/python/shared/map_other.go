//go:build unix && !linux

package shared

import "golang.org/x/sys/unix"

func mapFile(descriptor int, offset int64, size int) ([]byte, error) {
	return unix.Mmap(descriptor, offset, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}
