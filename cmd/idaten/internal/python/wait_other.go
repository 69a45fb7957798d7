//go:build !linux

package python

import "io"

func forQuickCalls(in io.Reader) io.Reader { return in }
