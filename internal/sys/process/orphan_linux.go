package process

import "syscall"

// dieWithParent covers the case in which nobody is left to close the engine.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
