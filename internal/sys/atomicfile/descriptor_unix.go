//go:build unix

package atomicfile

import "syscall"

var duplicate = syscall.Dup
