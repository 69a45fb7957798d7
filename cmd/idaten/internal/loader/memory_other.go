//go:build !linux

package loader

import "errors"

// Elsewhere than on Linux, the Python package asks for its batches through the pipe.

func mapSlot(_, _, _ int) ([]byte, error) { return nil, errors.ErrUnsupported }
