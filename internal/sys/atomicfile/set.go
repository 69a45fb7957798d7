package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Set is files of one folder that belong together, and are replaced together.
//
// No system renames several files at once, so a replacement has four steps:
//
//  1. The new files are written in the folder .OWNER-partial-*.
//  2. The old ones move to .OWNER-previous-*, which then gets a mark.
//  3. The new ones move in. Files of two runs are thus never side by side.
//  4. The previous folder is renamed, which decides it, and is removed.
//
// As long as a previous folder exists, [Set.Restore] takes the steps back.
type Set struct {
	Dir, Owner string
	// Names is all that a set can have, and Required what each must.
	Names, Required []string

	partial string
	made    []string // the folders that Begin made, innermost first
	files   []*os.File
}

const (
	partSuffix = ".part"
	// allMovedOut is the mark of step 2.
	allMovedOut = "all-moved-out"
)

func (s *Set) prefix(kind string) string { return "." + s.Owner + "-" + kind + "-" }

// leftovers lists the partial or the previous folders.
func (s *Set) leftovers(kind string) (paths []string) {
	entries, _ := os.ReadDir(s.Dir) // Begin reports a folder that cannot be used
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), s.prefix(kind)) {
			paths = append(paths, filepath.Join(s.Dir, entry.Name()))
		}
	}
	return paths
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// Restore puts back the files that a killed run had begun to replace, and
// reports whether there were any. It also removes the partial files of other runs.
func (s *Set) Restore() (restored bool, err error) {
	for _, previous := range s.leftovers("previous") {
		if err := s.takeBack(previous); err != nil {
			return restored, err
		}
		restored = true
	}
	for _, partial := range s.leftovers("partial") {
		_ = os.RemoveAll(partial)
	}
	return restored, nil
}

// isWhole reports whether the folder has all that a set must.
func (s *Set) isWhole() bool {
	return !slices.ContainsFunc(s.Required, func(name string) bool { return !exists(s.Dir, name) })
}

// takeBack undoes steps 3 and 2. It can itself be stopped and run again.
func (s *Set) takeBack(previous string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%w; the earlier files are in %s", err, previous)
		}
	}()
	remove := func(dir, name string) error {
		if err := os.Remove(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if exists(previous, allMovedOut) {
		for _, name := range slices.Backward(s.Names) {
			if err := remove(s.Dir, name); err != nil {
				return err
			}
		}
		if err := remove(previous, allMovedOut); err != nil {
			return err
		}
	}
	if err := s.moveAll(previous, s.Dir); err != nil {
		return err
	}
	return os.RemoveAll(previous)
}

func (s *Set) moveAll(from, to string) error {
	for _, name := range s.Names {
		if exists(from, name) {
			if err := rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Begin makes the folder if need be, and restores it. Defer [Set.Discard] first.
func (s *Set) Begin() (err error) {
	for dir := filepath.Clean(s.Dir); !slices.Contains(s.made, dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		s.made = append(s.made, dir)
	}
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return err
	}
	if _, err := s.Restore(); err != nil {
		return err
	}
	for _, name := range s.Names {
		path := filepath.Join(s.Dir, name)
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder, and cannot be replaced by a file", path)
		} else if err == nil && !slices.Contains(s.Required, name) && !s.isWhole() {
			return fmt.Errorf("%s is not part of an earlier run's whole output, and would be lost: move it, or give another folder", path)
		}
	}
	s.partial, err = os.MkdirTemp(s.Dir, s.prefix("partial"))
	return err
}

// Create starts one of the new files. The set closes it.
func (s *Set) Create(name string) (*os.File, error) {
	file, err := os.Create(filepath.Join(s.partial, name+partSuffix))
	if err == nil {
		s.files = append(s.files, file)
	}
	return file, err
}

// Drop takes a file of [Set.Create] out of the new set.
func (s *Set) Drop(file *os.File) {
	s.files = slices.DeleteFunc(s.files, func(f *os.File) bool { return f == file })
	_ = file.Close() // its content is not wanted
	_ = os.Remove(file.Name())
}

func finalName(file *os.File) string {
	return strings.TrimSuffix(filepath.Base(file.Name()), partSuffix)
}

// Obsolete names the old files that have no successor, and that Commit will remove.
func (s *Set) Obsolete() (names []string) {
	for _, name := range s.Names {
		if exists(s.Dir, name) && !slices.ContainsFunc(s.files, func(f *os.File) bool { return finalName(f) == name }) {
			names = append(names, name)
		}
	}
	return names
}

// Commit waits until the disk has the new files, asks confirm, and puts them in
// place. If anything fails, or a new file is empty, the old ones stay.
func (s *Set) Commit(confirm func() error) error {
	for _, file := range s.files {
		if err := finish(file, filepath.Join(s.Dir, finalName(file))); err != nil {
			return err
		}
	}
	if err := confirm(); err != nil {
		return err
	}
	previous, err := os.MkdirTemp(s.Dir, s.prefix("previous"))
	if err != nil {
		return err
	}
	if err := s.swap(previous); err != nil {
		return errors.Join(err, s.takeBack(previous))
	}
	return nil
}

// swap takes steps 2 to 4, but leaves the removal to Discard.
func (s *Set) swap(previous string) error {
	if err := s.moveAll(s.Dir, previous); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(previous, allMovedOut), nil, 0o666); err != nil {
		return err
	}
	for _, file := range s.files {
		if err := rename(file.Name(), filepath.Join(s.Dir, finalName(file))); err != nil {
			return err
		}
	}
	return rename(previous, filepath.Join(s.partial, "replaced"))
}

// Discard removes whatever is not in place. Its failures are not worth hiding
// the run's own outcome for, and the next run tries again.
func (s *Set) Discard() {
	for _, file := range s.files {
		_ = file.Close()
	}
	if s.partial != "" {
		_ = os.RemoveAll(s.partial)
	}
	for _, dir := range s.made {
		_ = os.Remove(dir) // only if it is empty
	}
}
