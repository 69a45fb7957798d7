package encode

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A run keeps its files in folders of these names inside the output folder, so
// that putting them in place is only renaming.
const (
	partialPrefix  = ".encode-partial-"
	previousPrefix = ".encode-previous-"
)

// output is a set of arrays that replaces the one in a folder as a whole.
type output struct {
	dir, partial string
	made         []string // the folders that create made, innermost first
	arrays       []Array
	files        []*os.File
}

// create leaves what dir holds alone, except the remains of killed runs.
// Call close whether or not it fails.
func (o *output) create() error {
	for dir := filepath.Clean(o.dir); !slices.Contains(o.made, dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		o.made = append(o.made, dir)
	}
	if err := os.MkdirAll(o.dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(o.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(o.dir, entry.Name())
		if entry.IsDir() && slices.Contains(fileNames[:], entry.Name()) {
			return fmt.Errorf("%s is a folder, and cannot be replaced by an array", path)
		}
		if strings.HasPrefix(entry.Name(), partialPrefix) {
			_ = os.RemoveAll(path) // what stays costs only space
		}
	}
	if o.partial, err = os.MkdirTemp(o.dir, partialPrefix); err != nil {
		return err
	}
	for _, a := range o.arrays {
		file, err := os.Create(filepath.Join(o.partial, a.Name+".part"))
		if err != nil {
			return err
		}
		o.files = append(o.files, file)
	}
	return nil
}

// write puts a block at its place. Several goroutines may call it at once.
func (o *output) write(b *block, firstRow int64) error {
	for i, a := range o.arrays {
		if _, err := o.files[i].WriteAt(b.bytes(a), a.Offset(firstRow)); err != nil {
			return err
		}
	}
	return nil
}

// finish completes the files and waits until the disk has them.
func (o *output) finish(rows int64) error {
	for i, file := range o.files {
		_, err := file.WriteAt(o.arrays[i].Header(rows), 0)
		if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

// commit puts the finished files in place, and returns the names of the earlier
// arrays that have no successor. All the old ones leave before a new one comes,
// so that not even a crash leaves arrays of two runs side by side.
func (o *output) commit() (removed []string, err error) {
	previous, err := os.MkdirTemp(o.dir, previousPrefix)
	if err != nil {
		return nil, err
	}
	var renames []rename
	for _, name := range fileNames {
		path := filepath.Join(o.dir, name)
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		renames = append(renames, rename{path, filepath.Join(previous, name)})
		if !slices.ContainsFunc(o.arrays, func(a Array) bool { return a.Name == name }) {
			removed = append(removed, name)
		}
	}
	for i, a := range o.arrays {
		renames = append(renames, rename{o.files[i].Name(), filepath.Join(o.dir, a.Name)})
	}
	if err := renameAll(renames); err != nil {
		if os.Remove(previous) != nil {
			err = fmt.Errorf("%w; the earlier arrays are in %s", err, previous)
		}
		return nil, err
	}
	_ = os.RemoveAll(previous) // the run has succeeded, and what stays costs only space
	return removed, nil
}

type rename struct{ from, to string }

// renameAll makes the renames in order, and takes them back if one fails.
func renameAll(renames []rename) error {
	for i, r := range renames {
		if err := os.Rename(r.from, r.to); err != nil {
			for _, done := range slices.Backward(renames[:i]) {
				if undoErr := os.Rename(done.to, done.from); undoErr != nil {
					return errors.Join(err, undoErr)
				}
			}
			return err
		}
	}
	return nil
}

// close removes whatever was not committed. Its failures are not worth hiding
// the run's own outcome for, and the next run tries again.
func (o *output) close() {
	for _, file := range o.files {
		_ = file.Close()
	}
	if o.partial != "" {
		_ = os.RemoveAll(o.partial)
	}
	for _, dir := range o.made {
		_ = os.Remove(dir) // only if it is empty
	}
}
