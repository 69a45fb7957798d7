package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi"
)

var (
	// takesFiles matches the usage line of a command whose arguments are files to read.
	takesFiles = regexp.MustCompile(`FILE|REPORT`)
	// inputFileFlags name files to read. An output is never found by a wildcard.
	inputFileFlags = []string{"game", "file", "exclude", "net", "positions", "openings"}
)

// expandWildcards does what no shell does on Windows: it puts the files that a
// pattern such as *.kif matches in its place. One that matches none stays.
func expandWildcards(root *cobra.Command, args []string) (expanded []string) {
	cmd, _, _ := root.Find(args) // running the command reports an unknown one
	for i := 0; i < len(args); i++ {
		name, isFlag := strings.CutPrefix(args[i], "--")
		name, value, hasValue := strings.Cut(name, "=")
		switch flag := cmd.Flag(name); {
		case !isFlag && takesFiles.MatchString(cmd.Use):
			expanded = append(expanded, matchingFiles(args[i])...)
		case !isFlag || flag == nil || flag.NoOptDefVal != "" || !hasValue && i+1 == len(args):
			expanded = append(expanded, args[i])
		default:
			if !hasValue {
				i, value = i+1, args[i+1]
			}
			values := []string{value}
			if slices.Contains(inputFileFlags, name) {
				if files := matchingFiles(value); len(files) == 1 || flag.Value.Type() != "string" {
					values = files
				}
			}
			for _, value := range values {
				expanded = append(expanded, "--"+name, value)
			}
		}
	}
	return expanded
}

// matchingFiles matches as Windows does: only * and ? are special, and the case of
// letters does not count. It leaves out hidden files, as other shells do.
func matchingFiles(pattern string) []string {
	if _, err := shogi.ParseMove(pattern); err == nil || !strings.ContainsAny(pattern, "*?") { // P*5e is no pattern
		return []string{pattern}
	}
	if _, err := os.Lstat(pattern); err == nil {
		return []string{pattern}
	}
	var glob strings.Builder
	for _, part := range strings.SplitAfter(filepath.ToSlash(pattern), "/") {
		for _, r := range part {
			if r == '[' || unicode.SimpleFold(r) != r && strings.ContainsAny(part, "*?") {
				glob.WriteString("[" + string(unicode.ToLower(r)) + string(unicode.ToUpper(r)) + "]")
			} else {
				glob.WriteRune(r)
			}
		}
	}
	files, _ := filepath.Glob(filepath.FromSlash(glob.String())) // a bad pattern matches nothing
	isHidden := func(path string) bool { return filepath.Base(path)[0] == '.' }
	files = slices.DeleteFunc(files, func(path string) bool { return isHidden(path) && !isHidden(pattern) })
	for i, path := range files {
		if path[0] == '-' { // or it would be a flag
			files[i] = "." + string(filepath.Separator) + path
		}
	}
	if len(files) == 0 {
		return []string{pattern}
	}
	return files
}
