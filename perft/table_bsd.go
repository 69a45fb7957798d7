//go:build unix && !linux

package perft

func preferHugePages([]byte) {}
