package main

import (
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

// completeFlag makes the shell offer values for one of cmd's flags.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	complete := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err) // the flag is not defined
	}
}
