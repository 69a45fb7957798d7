package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idaten-go/shogi/internal/sys/atomicfile"
)

// output is where convert writes: standard output, one file, or files in a
// folder. A file gets its name only once it is whole.
type output struct {
	c      *conversion
	folder bool
	inputs map[int64][]fs.FileInfo // by size
	taken  map[string]int          // how many of the folder's new files wanted each name

	file   *atomicfile.File // nil unless one is open
	buffer *bufio.Writer
}

func newOutput(c *conversion, fromFolder bool) *output {
	o := &output{c: c, inputs: map[int64][]fs.FileInfo{}, taken: map[string]int{}}
	if c.out == "-" {
		c.out = ""
	}
	if c.out != "" {
		_, err := os.Stat(c.out)
		o.folder = isFolder(c.out) || os.IsPathSeparator(c.out[len(c.out)-1]) || fromFolder && err != nil && filepath.Ext(c.out) == ""
	}
	for _, file := range c.files {
		info, err := os.Stat(file.path)
		if stdin, ok := c.cmd.InOrStdin().(*os.File); ok && file.path == "-" {
			info, err = stdin.Stat()
		}
		if err == nil && info.Mode().IsRegular() {
			o.inputs[info.Size()] = append(o.inputs[info.Size()], info)
		}
	}
	return o
}

func (o *output) isInput(info fs.FileInfo) bool {
	return info != nil && slices.ContainsFunc(o.inputs[info.Size()], func(input fs.FileInfo) bool { return os.SameFile(input, info) })
}

// checkTarget refuses, before anything is written, to write over an input.
func (o *output) checkTarget() error {
	if o.c.out == "" {
		if file := fileBehind(o.c.cmd.OutOrStdout()); file != nil {
			if info, _ := file.Stat(); o.isInput(info) {
				return errors.New("standard output is also an input")
			}
		}
		return nil
	}
	if !o.folder {
		return o.checkPath(o.c.out)
	}
	for _, input := range o.c.files {
		if err := o.checkPath(o.stem(input) + "." + o.c.to); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) checkPath(path string) error {
	if info, _ := os.Stat(path); o.isInput(info) {
		return fmt.Errorf("%s is an input, and is never overwritten: give another --out", path)
	}
	return nil
}

// stem is the path in the folder for what comes from input, without an extension.
func (o *output) stem(input inputFile) string {
	if input.path == "-" {
		return filepath.Join(o.c.out, "game")
	}
	return filepath.Join(o.c.out, strings.TrimSuffix(input.relative, filepath.Ext(input.relative)))
}

// newPath numbers the files that would have the same name: a.kif, a-2.kif. Case
// is ignored, as some file systems do.
func (o *output) newPath(input inputFile) string {
	stem := o.stem(input)
	key := strings.ToLower(stem)
	for name := stem; ; name = fmt.Sprintf("%s-%d", stem, o.taken[key]) {
		if o.taken[strings.ToLower(name)] == 0 {
			o.taken[strings.ToLower(name)] = 1
			return name + "." + o.c.to
		}
		o.taken[key]++
	}
}

// open starts the file for what comes from input.
func (o *output) open(input inputFile) (w io.Writer, err error) {
	path := o.c.out
	if o.folder {
		path = o.newPath(input)
		if err = o.checkPath(path); err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o777)
		}
	} else {
		err = o.checkTarget()
	}
	if err != nil || path == "" {
		return o.c.cmd.OutOrStdout(), err
	}
	if o.file, err = interruptible(o.c.cmd.Context(), func() (*atomicfile.File, error) { return atomicfile.Create(path) }); err != nil {
		return nil, err
	}
	o.buffer = bufio.NewWriter(o.file)
	return o.buffer, nil
}

// commit finishes the open file, if there is one.
func (o *output) commit() error {
	if o.file == nil {
		return nil
	}
	defer o.discard()
	// Ctrl-C also ends a program that feeds this one, which looks like the input's end.
	if err := o.c.cmd.Context().Err(); err != nil {
		return err
	}
	if err := o.buffer.Flush(); err != nil {
		return err
	}
	return o.file.Commit()
}

func (o *output) discard() {
	if o.file != nil {
		o.file.Discard()
		o.file = nil
	}
}

// lazyFile opens its file at the first write, so that a game that cannot be
// written leaves none.
type lazyFile struct {
	out          *output
	input        inputFile
	w            io.Writer
	sharesScreen bool
}

func (f *lazyFile) Write(text []byte) (n int, err error) {
	if f.w == nil {
		if f.w, err = f.out.open(f.input); err != nil {
			return 0, err
		}
		f.sharesScreen = writesToTerminal(f.w)
	}
	if f.sharesScreen {
		f.out.c.bar.clear()
	}
	return f.w.Write(text)
}

// fileBehind returns the file or terminal that a command's output goes to, and
// nil for a pipe.
func fileBehind(w io.Writer) *os.File {
	if watched, ok := w.(*watchedWriter); ok {
		w = watched.w
	}
	file, _ := w.(*os.File)
	return file
}

// writesToTerminal reports whether w shares the screen with a progress bar.
func writesToTerminal(w io.Writer) bool {
	info, err := fileBehind(w).Stat() // fails on nil
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
