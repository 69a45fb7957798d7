// Package atomicfile replaces a file, or a set of files, as a whole.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write leaves either the old content or the new, whenever the process or the
// machine stops.
func Write(path string, content []byte) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(content); err != nil {
		return err
	}
	return file.Commit()
}

// File is the new content of a file, under another name until it is committed.
type File struct {
	*os.File
	path string // empty once there is nothing to rename
}

// Create starts a file that will replace path and keep its permissions. Defer
// [File.Discard], and end with [File.Commit]. It follows a symbolic link to an
// existing file. A device or a pipe cannot be replaced, and is written directly.
func Create(path string) (*File, error) {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		return &File{File: file}, nil
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// The name is random so that two processes, such as a requeued task and its
	// predecessor, do not write into each other's file.
	temporary := fmt.Sprintf("%s.%016x.tmp", path, rand.Uint64())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = path // the name that the user knows
	}
	if err != nil {
		return nil, err
	}
	if exists {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return &File{file, path}, nil
}

// Commit closes the file, waits until the disk has it, and puts it in place.
func (f *File) Commit() error {
	if f.path == "" {
		return f.Close()
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), f.path); err != nil {
		return err
	}
	f.path = ""
	return nil
}

// Discard removes the file unless it has been committed. Its failures are not
// worth hiding the caller's own for.
func (f *File) Discard() {
	_ = f.Close()
	if f.path != "" {
		_ = os.Remove(f.Name())
	}
}
