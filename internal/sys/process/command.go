package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// SplitCommand cuts a command into a program and its arguments at white space
// outside single or double quotes. Nothing else is special, not even the
// backslash of a Windows path. A command that as a whole names a program is
// left in one piece, so that a path with spaces needs no second pair of quotes.
//
// On Windows a bare name is looked for in the current folder first, as cmd.exe does.
func SplitCommand(command string) ([]string, error) { return splitCommand(command, runtime.GOOS) }

func splitCommand(command, system string) ([]string, error) {
	if program := locate(command, system); isProgram(program) {
		return []string{program}, nil
	}
	var words []string
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the engine's command has a %c that is not closed", quote)
	}
	if len(words) == 0 {
		return nil, errors.New("the engine's command is empty")
	}
	words[0] = locate(words[0], system)
	return words, nil
}

// locate gives a program of the current folder a path, without which package exec
// refuses to run it.
func locate(name, system string) string {
	if here := "." + string(filepath.Separator) + name; system == "windows" && !hasFolder(name) && isProgram(here) {
		return here
	}
	return name
}

func hasFolder(name string) bool { return filepath.Base(name) != name }

func isProgram(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

// Folder returns the folder that a command's program expects to be started in,
// which is its own. It returns "" for a command whose arguments may lead from the
// current folder, as in "python3 engine.py" or "./run.sh nets/a.bin".
func Folder(words []string) string {
	path, err := exec.LookPath(words[0])
	if err != nil || len(words) > 1 && !hasFolder(words[0]) || slices.ContainsFunc(words[1:], LeadsFromHere) {
		return ""
	}
	return filepath.Dir(path)
}

// LeadsFromHere reports whether an argument, or the value of one such as
// --net=a.bin, is the relative path of something that exists.
func LeadsFromHere(argument string) bool {
	_, value, _ := strings.Cut(argument, "=")
	return slices.ContainsFunc([]string{argument, value}, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil && !filepath.IsAbs(path)
	})
}
