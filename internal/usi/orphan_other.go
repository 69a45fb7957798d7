//go:build unix && !linux

package usi

import "syscall"

// dieWithParent does nothing: an orphaned engine finds its input closed.
func dieWithParent(*syscall.SysProcAttr) {}
