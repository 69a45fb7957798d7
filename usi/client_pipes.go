package usi

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"

	"github.com/idaten-go/shogi/internal/sys/process"
)

const (
	grace   = time.Second // how long a program may take to end by itself
	maxLine = 64 << 10    // the longest line that it may print
)

// program is a running engine with its pipes.
type program struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	lines  *bufio.Reader // of stdout
	stderr tail          // to be read once exited is closed
	kill   context.CancelFunc
	exited <-chan struct{}
}

func startProgram(words []string, dir string) (*program, error) {
	p := &program{cmd: exec.Command(words[0], words[1:]...)}
	if dir != "" { // a relative path is still from our own directory
		path, err := filepath.Abs(p.cmd.Path)
		if err != nil {
			return nil, err
		}
		p.cmd.Path, p.cmd.Dir = path, dir
	}
	// Wait would close a StdoutPipe before the last lines were read.
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer w.Close() //nolint:errcheck // the program has its own copy
	p.stdout, p.lines = r, bufio.NewReaderSize(r, maxLine)
	p.cmd.Stdout, p.cmd.Stderr = w, &p.stderr
	p.cmd.WaitDelay = grace / 10 // a child may hold standard error open
	life, kill := context.WithCancel(context.Background())
	p.kill = kill
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		p.exited, err = process.Start(life, p.cmd)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return p, nil
}

// readLine returns the next line as UTF-8, without the white space around it. Many
// engines for Windows write Shift_JIS.
func (p *program) readLine() (string, error) {
	line, err := p.lines.ReadSlice('\n')
	if errors.Is(err, io.EOF) && len(line) > 0 {
		err = nil
	}
	return lineText(line), err
}

func lineText(line []byte) string {
	if !utf8.Valid(line) {
		line, _ = japanese.ShiftJIS.NewDecoder().Bytes(line) // it gives U+FFFD for a bad byte, and no error
	}
	return strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff"))
}

// dropRead forgets the whole lines that came along with the last one read.
func (p *program) dropRead() {
	read, _ := p.lines.Peek(p.lines.Buffered()) // neither fails on what is buffered
	_, _ = p.lines.Discard(bytes.LastIndexByte(read, '\n') + 1)
}

// end gives the program that long to exit, then kills it. It reports whether
// the program exited by itself. Reads and writes that are waiting return.
func (p *program) end(patience time.Duration) (byItself bool) {
	if patience == 0 {
		p.kill() // first, since on Windows closing a pipe may wait for a write to it
	}
	_ = p.stdin.Close() // these fail only when done before
	select {
	case <-p.exited:
		byItself = true
	case <-time.After(patience):
		p.kill()
		<-p.exited
	}
	_ = p.stdout.Close()
	return byItself
}

// tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(b []byte) (int, error) {
	const keep = 1024
	t.text = append(t.text, b...)
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(b), nil
}

func (t *tail) lastLine() string {
	text := bytes.TrimSpace(t.text)
	return lineText(text[bytes.LastIndexByte(text, '\n')+1:])
}
