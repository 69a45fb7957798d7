//go:build !unix

package atomicfile

import "errors"

func duplicate(int) (int, error) { return 0, errors.ErrUnsupported }
