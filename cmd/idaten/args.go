package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// maxDepth is the largest DEPTH.
const maxDepth = 32

// positionText joins the words of a POSITION, which need not be quoted. No
// words mean the start position.
func positionText(args []string) string {
	if len(args) == 0 {
		return "startpos"
	}
	return strings.Join(args, " ")
}

// parseDepth reads a DEPTH argument from 0 to maxDepth. Its error is a usage error.
func parseDepth(arg string) (int, error) {
	arg = strings.TrimSpace(arg)
	depth, err := strconv.Atoi(arg)
	if err != nil || depth < 0 || depth > maxDepth {
		return 0, usagef("the depth must be a number from 0 to %d, not %.40q", maxDepth, arg)
	}
	return depth, nil
}

var negativeNumber = regexp.MustCompile(`^-[0-9]+$`)

// protectNegativeNumbers puts a space before each negative number that is not
// a flag's value. It then arrives as an argument, to be refused for what it is
// and not as an unknown flag. A bare "-", the empty hand, needs no such help.
func protectNegativeNumbers(root *cobra.Command, args []string) []string {
	cmd, _, _ := root.Find(args) // running the command reports an unknown one
	takesValue := func(arg string) bool {
		name, isFlag := strings.CutPrefix(arg, "--")
		flag := cmd.Flag(name)
		return isFlag && flag != nil && flag.NoOptDefVal == ""
	}
	protected := make([]string, len(args)) // not nil, or cobra would read os.Args
	for i, arg := range args {
		if i > 0 && negativeNumber.MatchString(arg) && !takesValue(args[i-1]) {
			arg = " " + arg
		}
		protected[i] = arg
	}
	return protected
}

// explainSingleDash replaces the error for a flag written as Go's own tools take
// it. That of "-hash" would speak of a flag 'a' in "-ash".
func explainSingleDash(cmd *cobra.Command, args []string, err error) error {
	if !strings.HasPrefix(err.Error(), "unknown shorthand flag") {
		return err
	}
	for _, arg := range args {
		arg, _, _ = strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(arg, "-"); ok && cmd.Flag(name) != nil {
			return fmt.Errorf("write --%s, with two dashes", name)
		}
	}
	return err
}

// needsArgument refuses a command line without one, with that message.
func needsArgument(message string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New(message)
		}
		return nil
	}
}

// funcFlag adds a flag that hands its text to set each time it is given. An error
// gets the flag's name, unless it is a usage error already. The shell offers the choices.
func funcFlag(cmd *cobra.Command, name, usage string, set func(text string) error, choices ...string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		err := set(text)
		if err != nil && !errors.As(err, new(usageError)) {
			return usagef("--%s: %w", name, err)
		}
		return err
	})
	completeFlag(cmd, name, choices...)
}

// parsedFlag adds a flag for a value that parse reads.
func parsedFlag[T any](cmd *cobra.Command, value *T, name, usage string, parse func(string) (T, error), choices ...string) {
	funcFlag(cmd, name, usage, func(text string) (err error) {
		*value, err = parse(text)
		return err
	}, choices...)
}

// repeatedFlag is parsedFlag for a flag that adds to a list each time it is given.
func repeatedFlag[T any](cmd *cobra.Command, list *[]T, name, usage string, parse func(string) (T, error)) {
	funcFlag(cmd, name, usage, func(text string) error {
		item, err := parse(text)
		*list = append(*list, item)
		return err
	})
}

// listFlag is repeatedFlag for items that may also come with commas between.
func listFlag[T any](cmd *cobra.Command, list *[]T, name, usage string, parse func(string) (T, error), choices ...string) {
	funcFlag(cmd, name, usage, func(text string) error {
		for text := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			item, err := parse(strings.TrimSpace(text))
			if err != nil {
				return err
			}
			*list = append(*list, item)
		}
		return nil
	}, choices...)
}

// numberFlag adds a flag for a whole number. Unlike cobra's own, it does not read a
// zero-padded number as octal.
func numberFlag[T int | uint64](cmd *cobra.Command, value *T, name, usage string) {
	parsedFlag(cmd, value, name, usage, func(text string) (T, error) {
		n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return 0, fmt.Errorf("want plain digits, with no sign or unit, not %.40q", text)
		} else if err != nil || T(n) < 0 || uint64(T(n)) != n {
			return 0, errors.New("the number is too large")
		}
		return T(n), nil
	})
	cmd.Flag(name).DefValue = fmt.Sprint(*value)
}

// completeFlag makes the shell offer values for one of cmd's flags.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	complete := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err) // the flag is not defined
	}
}
