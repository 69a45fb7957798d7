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

// atLeastOne requires an argument, which the usage line calls name.
func atLeastOne(name string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("give at least one %s", name)
		}
		return nil
	}
}

// numberFlag adds a flag for a whole number, with the default 0. Unlike cobra's
// own, it does not read a zero-padded number as octal.
func numberFlag[T int | uint64](cmd *cobra.Command, value *T, name, usage string) {
	cmd.Flags().Var(number[T]{value}, name, usage)
	completeFlag(cmd, name)
}

type number[T int | uint64] struct{ value *T }

func (n number[T]) Type() string   { return "number" }
func (n number[T]) String() string { return fmt.Sprint(*n.value) }

func (n number[T]) Set(text string) error {
	u, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	switch v := T(u); {
	case errors.Is(err, strconv.ErrSyntax):
		return errors.New("want plain digits, with no sign or unit")
	case err != nil || v < 0 || uint64(v) != u:
		return errors.New("the number is too large")
	default:
		*n.value = v
		return nil
	}
}

// completeFlag makes the shell offer values for one of cmd's flags.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	complete := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err) // the flag is not defined
	}
}
