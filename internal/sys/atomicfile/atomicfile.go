// Package atomicfile replaces a file, or a set of files, as a whole.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// ErrEmpty is why an empty file is not put in place: a run that has nothing to
// write must not destroy what an earlier one wrote.
var ErrEmpty = errors.New("nothing to write")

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
	path string // empty if the file is written directly
}

// Create starts a file that will replace path and keep its permissions. Defer
// [File.Discard], and end with [File.Commit]. It follows symbolic links, and
// refuses a file that may not be written. What cannot be replaced is written
// directly: a device, a pipe, or an open descriptor such as /dev/stdout.
func Create(path string) (*File, error) {
	target := followLinks(path)
	if fd, ok := descriptorOf(target); ok {
		// A copy of the descriptor writes where the original would, as after ">> log".
		fd, err := duplicate(fd)
		if err != nil {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
		return &File{File: os.NewFile(uintptr(fd), path)}, nil
	}
	// A rename would ignore that the old file is read-only. Opening it does not.
	var old fs.FileInfo
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		if old, err = file.Stat(); err == nil && !old.Mode().IsRegular() {
			return &File{File: file}, nil
		}
		err = cmp.Or(err, file.Close())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// The name is random so that two processes, such as a requeued task and its
	// predecessor, do not write into each other's file. It takes only 50 characters
	// of the real name, which may be as long as the system allows.
	dir, name := filepath.Split(target)
	file, err = os.OpenFile(fmt.Sprintf("%s%.50s.%016x.tmp", dir, name, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = path // the name that the user knows
	}
	if err != nil {
		return nil, err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return &File{File: file, path: target}, nil
}

// followLinks is where path leads, even if nothing is there yet. It stops at an
// open descriptor, which Linux shows as a link to the file behind it.
func followLinks(path string) string {
	for range 40 { // as many as Linux follows
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			path = filepath.Join(resolved, name)
		}
		next, err := os.Readlink(path)
		if _, open := descriptorOf(path); err != nil || open {
			break
		}
		if !filepath.IsAbs(next) {
			next = filepath.Dir(path) + string(filepath.Separator) + next // Join would take out a ".." too early
		}
		path = next
	}
	return path
}

// descriptorOf is the number of this process's descriptor that path names, if it names one.
func descriptorOf(path string) (fd int, ok bool) {
	dir, name := filepath.Split(path)
	fd, err := strconv.Atoi(name)
	return fd, err == nil && (dir == "/dev/fd/" || dir == fmt.Sprintf("/proc/%d/fd/", os.Getpid()))
}

// Direct reports whether the writes go straight to a device, a pipe or a descriptor.
func (f *File) Direct() bool { return f.path == "" }

// Commit waits until the disk has the file, closes it, and puts it in place. If
// it is empty, the error is [ErrEmpty].
func (f *File) Commit() error {
	if f.Direct() {
		return f.Close()
	}
	if err := finish(f.File, f.path); err != nil {
		return err
	}
	return rename(f.Name(), f.path)
}

// These are variables so that a test can stop a replacement at any step.
var (
	rename   = os.Rename
	syncFile = (*os.File).Sync
)

// finish makes a file ready to become path. Without the sync, a crash of the
// machine could leave the new name on a file whose content never reached the disk.
func finish(file *os.File, path string) error {
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		return fmt.Errorf("%w to %s, which is left as it was", ErrEmpty, path)
	}
	return errors.Join(syncFile(file), file.Close())
}

// Discard removes the file unless it has been committed. Its failures are not
// worth hiding the caller's own for.
func (f *File) Discard() {
	_ = f.Close()
	if !f.Direct() {
		_ = os.Remove(f.Name())
	}
}
