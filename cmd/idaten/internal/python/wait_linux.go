package python

import (
	"io"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// watchFor is about what it costs to put a process to sleep and to wake it.
	watchFor = 25 * time.Microsecond
	// mostSkips bounds the share of the calls for which watching can be in vain.
	mostSkips = 64
)

// forQuickCalls returns a reader that watches in for a moment before it sleeps, for as
// long as that pays. Sleeping costs several times the work of a call on one board.
// The Python package waits for its replies in the same way.
func forQuickCalls(in io.Reader) io.Reader {
	if file, ok := in.(*os.File); ok {
		return &quickReader{Reader: file, descriptor: int32(file.Fd())}
	}
	return in
}

type quickReader struct {
	io.Reader
	descriptor int32
	// After watching in vain, it skips that for some reads: twice as many each time in a row.
	skips, nextSkips int
}

func (r *quickReader) Read(p []byte) (int, error) {
	if r.skips > 0 {
		r.skips--
	} else if !r.ready() { // input that is there at once proves nothing: its writer may have had this very core
		r.watch()
	}
	return r.Reader.Read(p)
}

func (r *quickReader) watch() {
	for start := time.Now(); time.Since(start) < watchFor; {
		if r.ready() {
			r.nextSkips = 0
			return
		}
	}
	r.skips, r.nextSkips = r.nextSkips, min(2*r.nextSkips+1, mostSkips)
}

func (r *quickReader) ready() bool {
	input, noWait := unix.PollFd{Fd: r.descriptor, Events: unix.POLLIN}, unix.Timespec{}
	n, _, _ := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&input)), 1, uintptr(unsafe.Pointer(&noWait)), 0, 0, 0)
	return n != 0 // the read finds any error again
}
