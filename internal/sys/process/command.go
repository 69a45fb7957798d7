package process

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"unicode"
)

// SplitCommand cuts a command into a program and its arguments at white space
// outside single or double quotes. Nothing else is special, not even the
// backslash of a Windows path. A command that as a whole names a program is
// left in one piece, so that a path with spaces needs no second pair of quotes.
func SplitCommand(command string) ([]string, error) {
	if _, err := exec.LookPath(command); err == nil {
		return []string{command}, nil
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
	return words, nil
}
