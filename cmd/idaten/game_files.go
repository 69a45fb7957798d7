package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
)

// gameFlags is --format and --encoding, which say how to read game files.
type gameFlags struct {
	// orRecords lets --format name training records too. A command sets it before register.
	orRecords bool

	format   string
	encoding encoding.Encoding // nil unless overruled
}

func (f *gameFlags) register(cmd *cobra.Command) {
	parsedFlag(cmd, &f.format, "format", "read a game file as this `FORMAT`, whatever its name: kif, ki2, csa, jkf or usi", func(name string) (_ string, err error) {
		if _, isRecords := dataset.ParseFormat(name); name != "" && (!isRecords || !f.orRecords) {
			_, err = kifu.ParseFormat(name)
		}
		return name, err
	}, names(kifu.Formats())...)
	f.registerEncoding(cmd)
}

// registerEncoding is for a command that has a --format of its own.
func (f *gameFlags) registerEncoding(cmd *cobra.Command) {
	parsedFlag(cmd, &f.encoding, "encoding", "read a game file in the encoding `NAME`, such as euc-jp (default: UTF-8 or Shift_JIS, whichever it is)",
		parseEncoding, "utf-8", "shift_jis", "euc-jp", "utf-16le")
}

func parseEncoding(name string) (encoding.Encoding, error) {
	if strings.EqualFold(name, "cp932") { // the name that Python's users know
		name = "shift_jis"
	}
	e, err := htmlindex.Get(name)
	if err != nil && name != "" {
		return nil, fmt.Errorf("%.40q is not an encoding such as utf-8, shift_jis or euc-jp", name)
	}
	return e, nil
}

func (f *gameFlags) formatOf(name string) (kifu.Format, error) {
	if f.format != "" {
		return kifu.ParseFormat(f.format)
	}
	if format, ok := kifu.FormatOf(name); ok {
		return format, nil
	}
	return 0, errors.New("its name does not tell its format: give --format kif, ki2, csa, jkf or usi")
}

// isGameFile reports whether a file in a folder is one to read: by its name it
// holds games, and in the format that --format asks for.
func (f *gameFlags) isGameFile(name string) bool {
	format, ok := kifu.FormatOf(name)
	wanted, err := kifu.ParseFormat(f.format)
	return ok && (err != nil || format == wanted || max(format, wanted) <= kifu.KI2U)
}

// fileGame is a game and where it is from.
type fileGame struct {
	*game.Game
	file inputFile
	line int
}

// place names the game in a message.
func (g fileGame) place() string { return fmt.Sprintf("%s: line %d", g.file.path, g.line) }

// read yields the games of files, and an error that names its file and line for
// each bad game and each file that cannot be read. It stops after an error that
// isFatal. The bar, which may be nil, follows the bytes read.
func (f *gameFlags) read(cmd *cobra.Command, files []inputFile, bar *progress) iter.Seq2[fileGame, error] {
	return func(yield func(fileGame, error) bool) {
		meter := byteMeter{bar: bar}
		for _, file := range files {
			if meter.total += file.size; file.size < 0 {
				meter.total = -1
				break
			}
		}
		bar.set(0, meter.total)
		defer bar.clear()
		for _, file := range files {
			for g, err := range f.readFile(cmd, file, &meter) {
				if interrupted := cmd.Context().Err(); interrupted != nil {
					err = interrupted
				} else if err != nil {
					err = fileError(file.path, err)
				}
				if !yield(g, err) || isFatal(err) {
					return
				}
			}
		}
	}
}

func (f *gameFlags) readFile(cmd *cobra.Command, file inputFile, meter *byteMeter) iter.Seq2[fileGame, error] {
	return func(yield func(fileGame, error) bool) {
		format, err := f.formatOf(file.path)
		var source io.ReadCloser
		if file.err != nil {
			err = file.err
		} else if err == nil {
			source, err = openInput(cmd, file.path)
		}
		if err != nil {
			yield(fileGame{file: file}, err)
			return
		}
		defer source.Close() //nolint:errcheck // only read
		meter.Reader = source
		r := f.newReader(meter, file, format, func(note string) { notef(cmd, meter.bar, "%s", note) })
		empty, warned := true, false
		for g, err := range r.All() {
			line := r.Line()
			if bad, ok := errors.AsType[*kifu.ParseError](err); ok {
				if line = bad.Line; errors.Is(err, kifu.ErrEncoding) {
					err = fmt.Errorf("%w; --encoding names another", err)
				} else if !r.SawGame() && f.format == "" && strings.EqualFold(filepath.Ext(file.path), ".txt") {
					err = fmt.Errorf("%w; a .txt file is read as USI, unless --format names another", err)
				}
			}
			if err == nil && r.Garbled() != 0 && !warned {
				warned = true
				notef(cmd, meter.bar, "%s: line %d: a name or comment is garbled; --encoding names the file's encoding", file.path, r.Garbled())
			}
			if empty = false; !yield(fileGame{g, file, line}, err) {
				return
			}
		}
		if empty && !file.mayBeOther() {
			yield(fileGame{file: file}, errors.New("the file has no game"))
		}
	}
}

// gameReader reads the games of one file.
type gameReader struct {
	*kifu.Reader
	file inputFile
	note func(string)
}

func (f *gameFlags) newReader(source io.Reader, file inputFile, format kifu.Format, note func(string)) gameReader {
	r := kifu.NewReader(source, format)
	r.Encoding = f.encoding
	return gameReader{r, file, note}
}

// All skips with a note a file that mayBeOther, if nothing in it looks like a game.
func (r gameReader) All() iter.Seq2[*game.Game, error] {
	return func(yield func(*game.Game, error) bool) {
		var held error // the first of the errors before anything that looks like a game
		more := 0
		for g, err := range r.Reader.All() {
			if r.file.mayBeOther() && !r.SawGame() && errors.As(err, new(*kifu.ParseError)) {
				held, more = cmp.Or(held, err), more+1
				continue
			}
			if more > 1 {
				held = fmt.Errorf("%w; %d lines before the first game are not games", held, more)
			}
			if held != nil && !yield(nil, held) || !yield(g, err) {
				return
			}
			held, more = nil, 0
		}
		if held != nil {
			r.note(r.file.path + ": skipped, since it has no game in the format of its extension")
		}
	}
}

// fileError names the file once.
func fileError(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == path {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// byteMeter moves a bar as it is read.
type byteMeter struct {
	io.Reader
	bar         *progress
	done, total int64
}

func (m *byteMeter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.done += int64(n)
	m.bar.set(m.done, m.total)
	return n, err
}

// notef prints a message where the bar was.
func notef(cmd *cobra.Command, bar *progress, format string, args ...any) {
	bar.clear()
	fmt.Fprintln(cmd.ErrOrStderr(), "idaten:", printable(fmt.Sprintf(format, args...)))
}

// inputFile is a FILE argument, or a file in a folder that is one.
type inputFile struct {
	path     string
	relative string // to the folder, or else the file's own name
	size     int64  // -1 if it is not known
	err      error  // why it cannot be read, if that is known already
	inFolder bool
}

// mayBeOther reports whether nobody asked for the file by name, and its extension
// is one that any kind of file may have.
func (f inputFile) mayBeOther() bool {
	extension := strings.ToLower(filepath.Ext(f.path))
	return f.inFolder && (extension == ".txt" || extension == ".json")
}

// listFiles puts in the place of each folder the wanted files in and under it,
// in the order of their names, leaving out what is hidden.
func listFiles(paths []string, wanted func(name string) bool) (files []inputFile) {
	add := func(path, relative string, inFolder bool) {
		file := inputFile{path: path, relative: relative, size: -1, inFolder: inFolder}
		if path != "-" {
			var info fs.FileInfo
			if info, file.err = os.Stat(path); file.err != nil {
				if file.size = 0; strings.ContainsAny(path, "*?") { // Windows would speak of the name's syntax
					file.err = errors.New("no file matches")
				}
			} else if info.Mode().IsRegular() {
				file.size = info.Size()
			}
		}
		files = append(files, file)
	}
	for _, root := range paths {
		if !isFolder(root) {
			add(root, filepath.Base(root), false)
			continue
		}
		before := len(files)
		// The separator makes the walk follow a root that is a link. The function
		// returns no error, so neither does the walk.
		_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			relative, _ := filepath.Rel(root, path) // path is under root
			switch hidden := relative != "." && strings.HasPrefix(filepath.Base(path), "."); {
			case err != nil:
				files = append(files, inputFile{path: path, err: err})
			case hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && !entry.IsDir() && wanted(path):
				add(path, relative, true)
			}
			return nil
		})
		if len(files) == before {
			files = append(files, inputFile{path: root, err: errors.New("the folder has no game files")})
		}
	}
	return files
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

// tally counts the games that a command has met.
type tally struct {
	total, failed int
	first         error
}

func (t *tally) count(err error) {
	if t.total++; err != nil {
		if t.failed++; t.failed == 1 {
			t.first = err
		}
	}
}

// err is what the command returns at the end.
func (t *tally) err() error {
	if t.failed == 0 || t.total == 1 {
		return t.first
	}
	return fmt.Errorf("%d of %d games failed, first %w", t.failed, t.total, t.first)
}
