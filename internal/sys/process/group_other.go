//go:build !unix && !windows

package process

import (
	"os"
	"os/exec"
)

// Without process groups only the program itself is killed. Its children find
// their standard input and output closed.

func ownGroup(*exec.Cmd) {}

func killGroup(*os.Process) {}
