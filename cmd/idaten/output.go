package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/idaten-go/shogi/internal/sys/atomicfile"
	"github.com/idaten-go/shogi/kifu"
)

// createOutput starts the file that the user has named for a format, which is
// given as its extension. Defer Discard, and Commit only if every input was opened.
func createOutput(cmd *cobra.Command, path, format string) (*atomicfile.File, error) {
	if err := checkOutputName(cmd, path, format); err != nil {
		return nil, err
	}
	// Only a pipe or a device keeps the caller waiting. To walk away from creating
	// any other file would leave its temporary behind.
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		return atomicfile.Create(path)
	}
	return interruptible(cmd.Context(), func() (*atomicfile.File, error) { return atomicfile.Create(path) })
}

// checkOutputName refuses a name that is likely an input's, as in "--out *.kif" with
// the output forgotten: one that belongs to another format, or is such a pattern's first.
func checkOutputName(cmd *cobra.Command, path, format string) error {
	extension := strings.ToLower(extensionOf(path))
	words, _ := cmd.Context().Value(commandLine{}).([]string)
	if i := slices.Index(words, "--out") + 1; i > 0 && i < len(words) && words[i] == path && startsWithPattern(words[i:]) {
		return usagef("--out is followed by just what *%s stands for, as if the output's name were forgotten: "+
			"give a new name or, to replace %s, put the inputs before --out", filepath.Ext(path), path)
	}
	if named := formatNamed(extension); named == "" || named == formatNamed(format) {
		return nil
	}
	if extension == "txt" || extension == "json" { // which any kind of file may have
		force, _ := cmd.Flags().GetBool("force") // false for a command without it
		if _, err := os.Stat(path); err != nil || force {
			return nil
		}
	}
	return usagef("%s is named as another format than %s: give the output a name that ends in .%[2]s", path, format)
}

// startsWithPattern reports whether words begin with what a shell makes of DIR/*.EXT,
// if that is two files or more.
func startsWithPattern(words []string) bool {
	dir, _ := filepath.Split(words[0])
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // sorted; a pattern matches nothing in a folder that cannot be read
	var files []string
	plain := true // other names have an order that depends on the locale
	for _, entry := range entries {
		if stem, ok := strings.CutSuffix(entry.Name(), filepath.Ext(words[0])); ok && entry.Name()[0] != '.' {
			files, plain = append(files, dir+entry.Name()), plain && strings.Trim(stem, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
		}
	}
	given := words[:min(len(files), len(words))]
	return len(files) > 1 && (slices.Equal(given, files) || !plain && slices.Equal(slices.Sorted(slices.Values(given)), files))
}

// formatNamed is the format that an extension stands for, or "".
func formatNamed(extension string) string {
	if format, err := kifu.ParseFormat(extension); err == nil {
		return format.String()
	}
	if slices.Contains(recordFormats, extension) || slices.Contains([]string{"db", "npy", "svg"}, extension) {
		return extension
	}
	return ""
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

func writesToTerminal(w io.Writer) bool {
	file := fileBehind(w)
	return file != nil && term.IsTerminal(int(file.Fd()))
}
