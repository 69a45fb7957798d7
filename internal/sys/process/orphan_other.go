//go:build unix && !linux

package process

import "syscall"

// dieWithParent does nothing: an orphaned engine finds its input closed.
func dieWithParent(*syscall.SysProcAttr) {}
