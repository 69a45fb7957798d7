package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/internal/textio"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

// answer is what a command says of one input. With --json it is marshalled;
// otherwise its text is printed, followed by a line end.
type answer interface{ text() string }

// printAnswer writes a in one piece and unbuffered, so that a program at the
// other end of a pipe has it at once.
func printAnswer(w io.Writer, a answer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(a)
	}
	_, err := io.WriteString(w, a.text()+"\n")
	return err
}

// badInput answers an input that has no other answer.
type badInput struct {
	Error string `json:"error"`
	Line  int    `json:"line,omitempty"`
}

func (b badInput) text() string { return "error: " + b.Error }

// inputFlags is --file, --game and --json, for a command that answers its
// POSITION, a position of a game file, or each line of a file.
type inputFlags struct {
	file string
	json bool
	game gameArgument
}

// register adds the flags to cmd, and stops the shell from offering file names
// for its arguments.
func (f *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "file", "", "answer each line of `FILE` (- is standard input)")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object a line")
	f.game.register(cmd)
	cmd.ValidArgsFunction = cobra.NoFileCompletions
}

// answerPositions is answerTexts for a command that needs only the position.
// It ignores the counts of a suite line, so that one file serves every command.
func (f *inputFlags) answerPositions(cmd *cobra.Command, args []string, ask func(*position.Position) (answer, error)) error {
	return f.answerTexts(cmd, args, func(text string) (answer, error) {
		pos, _, err := perft.ParseSuiteLine(text)
		if err != nil {
			return nil, err
		}
		return ask(pos)
	})
}

// answerTexts prints ask's answer to the POSITION in args or from --game, or to
// each line of --file, and returns what RunE should.
//
// If ask fails on a line, "error: line N: ..." takes the answer's place, the
// other lines are still answered, and the command fails at the end. If ask
// returns both an answer and an error, as for a mismatch, the answer is printed
// and the line counts as failed. A usage error, a finalError or an interruption
// stops at once.
func (f *inputFlags) answerTexts(cmd *cobra.Command, args []string, ask func(text string) (answer, error)) error {
	if err := f.game.check(cmd, args); err != nil {
		return err
	}
	if cmd.Flags().Changed("game") {
		text, err := f.game.positionText(cmd)
		if err != nil {
			return giveUp(cmd, f.json, 0, err)
		}
		args = []string{text}
	}
	if cmd.Flags().Changed("file") {
		if len(args) > 0 {
			return usagef("give either a position or --file, not both")
		}
		return f.answerFile(cmd, ask)
	}
	a, err := ask(positionText(args))
	if a != nil {
		return errors.Join(err, printAnswer(cmd.OutOrStdout(), a, f.json))
	}
	if len(args) == 1 && !isFatal(err) {
		if info, statErr := os.Stat(args[0]); statErr == nil && info.Mode().IsRegular() {
			flag := "--file"
			if format, ok := kifu.FormatOf(args[0]); ok && format != kifu.USI {
				flag = "--game"
			}
			err = fmt.Errorf("%w; to read that file, use %s", err, flag)
		}
	}
	return giveUp(cmd, f.json, 0, err)
}

// giveUp returns err, which ends the command. In JSON any error is also the last
// answer, with the number of its line if that is not 0.
func giveUp(cmd *cobra.Command, asJSON bool, line int, err error) error {
	if err == nil || !asJSON || isFatal(err) {
		return err
	}
	return errors.Join(err, printAnswer(cmd.OutOrStdout(), badInput{err.Error(), line}, true))
}

func (f *inputFlags) answerFile(cmd *cobra.Command, ask func(text string) (answer, error)) error {
	r, err := openInput(cmd, f.file)
	if err != nil {
		return giveUp(cmd, f.json, 0, err)
	}
	defer r.Close() //nolint:errcheck // only read

	out := lineAnswers{cmd: cmd, json: f.json}
	for line, err := range textio.Items(r) {
		var a answer
		if err == nil {
			a, err = ask(line.Text)
		} else if !errors.Is(err, textio.ErrTooLong) {
			return giveUp(cmd, f.json, 0, err)
		}
		if isFatal(err) {
			return err
		}
		if errors.As(err, new(finalError)) {
			return giveUp(cmd, f.json, line.Number, fmt.Errorf("line %d: %w", line.Number, err))
		}
		if err := errors.Join(out.print(line.Number, a, err), cmd.Context().Err()); err != nil {
			return err
		}
	}
	return out.end()
}

// lineAnswers prints the answers to a file's lines, and counts the lines that failed.
type lineAnswers struct {
	cmd  *cobra.Command
	json bool
	tally
}

// print answers a line. If a is nil, the line's failure takes its place.
func (l *lineAnswers) print(line int, a answer, failure error) error {
	if failure != nil {
		if failure = fmt.Errorf("line %d: %w", line, failure); a == nil {
			a = badInput{failure.Error(), line}
		}
	}
	l.count(failure)
	return printAnswer(l.cmd.OutOrStdout(), a, l.json)
}

// end is what the command returns once every line is answered.
func (l *lineAnswers) end() error {
	if l.total == 0 {
		fmt.Fprintln(l.cmd.ErrOrStderr(), "idaten: the input has no positions")
	}
	if l.failed > 0 {
		return fmt.Errorf("%d of %d lines failed, first %w", l.failed, l.total, l.first)
	}
	return nil
}

// finalError is a failure on one input after which no other can be answered.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// isFatal reports whether err is about the whole run and not about one input.
func isFatal(err error) bool {
	return errors.Is(err, context.Canceled) || errors.As(err, new(usageError))
}

// openInput opens a file, or standard input for "-". Ctrl-C ends a read that
// is waiting for a terminal or a pipe.
func openInput(cmd *cobra.Command, name string) (io.ReadCloser, error) {
	source := io.NopCloser(cmd.InOrStdin())
	if name != "-" {
		file, err := interruptible(cmd.Context(), func() (*os.File, error) { return os.Open(name) })
		if err != nil {
			return nil, err
		}
		source = file
	}
	// After ">> FILE" a command would read its own answers, and never end.
	if output, err := fileBehind(cmd.OutOrStdout()).Stat(); err == nil && output.Mode().IsRegular() && os.SameFile(output, statInput(cmd, name)) {
		return nil, errors.Join(errors.New("standard output is also an input"), source.Close())
	}
	r, w := io.Pipe()
	stop := context.AfterFunc(cmd.Context(), func() { w.CloseWithError(cmd.Context().Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(w, source)
		w.CloseWithError(errors.Join(err, source.Close()))
	}()
	return r, nil
}

// statInput describes a file, or standard input for "-". It is nil if that cannot be done.
func statInput(cmd *cobra.Command, name string) fs.FileInfo {
	info, _ := os.Stat(name)
	if name == "-" {
		stdin, _ := cmd.InOrStdin().(*os.File)
		info, _ = stdin.Stat() // fails on nil
	}
	return info
}

// names returns the String of each item, and an empty slice, which JSON writes
// as [], for none.
func names[T fmt.Stringer](items []T) []string {
	result := make([]string, len(items))
	for i, item := range items {
		result[i] = item.String()
	}
	return result
}

// joinNames joins the String of each item.
func joinNames[T fmt.Stringer](items []T, separator string) string {
	return strings.Join(names(items), separator)
}

// joinFacts gives each fact a line or, in the answer to a line of --file, a column.
func joinFacts(facts []string, oneLine bool) string {
	if oneLine {
		return strings.Join(facts, "\t")
	}
	return strings.Join(facts, "\n")
}

// valueIf returns nil, which JSON writes as null, for a value that there is not.
func valueIf[T any](has bool, value T) *T {
	if !has {
		return nil
	}
	return &value
}
