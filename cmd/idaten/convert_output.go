package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/internal/sys/atomicfile"
)

// output is where convert writes: standard output, one file, or files in a
// folder. A file gets its name only once it is whole.
type output struct {
	c      *conversion
	folder bool
	inputs map[int64][]fs.FileInfo // by size
	taken  map[string]int          // how many of the folder's new files wanted each name
	// unreadable is asked only before a file is replaced, since it opens every input.
	unreadable func() error

	input  inputFile        // what the present file comes from
	file   *atomicfile.File // nil unless one is open
	buffer *bufio.Writer    // of file
}

func newOutput(c *conversion, fromFolder bool) *output {
	o := &output{c: c, inputs: map[int64][]fs.FileInfo{}, taken: map[string]int{}, unreadable: sync.OnceValue(c.firstUnreadable)}
	if c.out == "-" {
		c.out = ""
	}
	if c.out == "" {
		c.toTerminal = writesToTerminal(c.cmd.OutOrStdout())
	} else {
		_, err := os.Stat(c.out)
		o.folder = isFolder(c.out) || os.IsPathSeparator(c.out[len(c.out)-1]) || fromFolder && err != nil && filepath.Ext(c.out) == ""
	}
	for _, file := range c.files {
		if info := statInput(c.cmd, file.path); info != nil && info.Mode().IsRegular() {
			o.inputs[info.Size()] = append(o.inputs[info.Size()], info)
		}
	}
	return o
}

func (o *output) isInput(info fs.FileInfo) bool {
	return info != nil && slices.ContainsFunc(o.inputs[info.Size()], func(input fs.FileInfo) bool { return os.SameFile(input, info) })
}

// checkTarget refuses, before anything is written, to write over what must be kept.
func (o *output) checkTarget() error {
	if o.c.out == "" {
		if info, _ := fileBehind(o.c.cmd.OutOrStdout()).Stat(); o.isInput(info) { // which fails on nil
			return errors.New("standard output is also an input")
		}
		return nil
	}
	if !o.folder {
		return cmp.Or(o.checkPath(o.c.out), checkOutputName(o.c.cmd, o.c.out, o.c.to))
	}
	for _, input := range o.c.files {
		if err := o.checkPath(o.stem(input) + "." + o.c.to); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) checkPath(path string) error {
	switch info, _ := os.Stat(path); {
	case info == nil || !info.Mode().IsRegular():
		return nil
	case o.isInput(info):
		return fmt.Errorf("%s is an input, and is never overwritten: give another --out", path)
	case o.folder && !o.c.force:
		return fmt.Errorf("%s exists: give --force to replace it, or another --out", path)
	case o.unreadable() != nil:
		return fmt.Errorf("%w; so %s is left as it was", o.unreadable(), path)
	}
	return nil
}

// firstUnreadable says why some input cannot be opened, if that is so.
func (c *conversion) firstUnreadable() error {
	for _, input := range c.files {
		err := input.err
		if err == nil && c.formatOf(input.path) == dataset.Text {
			_, err = c.flags.formatOf(input.path)
		}
		if err == nil && input.size >= 0 { // to open a pipe would use it up
			var file *os.File
			if file, err = os.Open(input.path); err == nil {
				err = file.Close()
			}
		}
		if err != nil {
			return fileError(input.path, err)
		}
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

// open starts the file for what comes from o.input, unless it is open or not needed.
func (o *output) open() (err error) {
	path := o.c.out
	if path == "" || o.file != nil {
		return nil
	} else if o.folder {
		path = o.newPath(o.input)
		if err := cmp.Or(o.checkPath(path), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
			return err
		}
	}
	if o.file, err = createOutput(o.c.cmd, path, o.c.to); err == nil {
		o.buffer = bufio.NewWriter(o.file)
	}
	return err
}

// Write opens the file only now, so that a game that cannot be written leaves none.
func (o *output) Write(text []byte) (int, error) {
	if err := o.open(); err != nil {
		return 0, err
	} else if o.file != nil {
		return o.buffer.Write(text)
	}
	if o.c.toTerminal {
		o.c.bar.clear()
	}
	return o.c.cmd.OutOrStdout().Write(text)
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

// nothingWritten ends a run that had nothing to write. It fails if the output
// exists, since a script would take the old content for the new.
func (o *output) nothingWritten() error {
	if info, err := os.Stat(o.c.out); err == nil && info.Mode().IsRegular() {
		return fmt.Errorf("nothing to write, so %s is left as it was", o.c.out)
	}
	o.c.notef("no game passes the filters, so nothing is written")
	return nil
}

func (o *output) discard() {
	if o.file != nil {
		o.file.Discard()
		o.file = nil
	}
}
