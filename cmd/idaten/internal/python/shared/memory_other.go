//go:build !unix && !windows

package shared

import "errors"

func (*Memory) mapSlot(_, _ int) ([]byte, error) { return nil, errors.ErrUnsupported }
