package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/bitboard"
)

func newRootCommand(stdout io.Writer) *cobra.Command {
	var backend string
	root := &cobra.Command{
		Use:   "idaten",
		Short: "Count, list and check shogi moves",
		Long: `Idaten counts and lists shogi moves, solves mates, reads games and prepares
training data.

A POSITION is an SFEN or a USI position command, quoted or not, and defaults to
the start position. The exit status is 0, 1 for bad input or a mismatch, and 2
for bad usage.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Name() == cobra.ShellCompRequestCmd || cmd.Annotations[builtIn] != "" {
				return nil // help must work whatever IDATEN_BACKEND holds
			}
			if !cmd.Flags().Changed("backend") {
				return bitboard.EnvError()
			}
			b, err := bitboard.ParseBackend(backend)
			if err == nil {
				err = bitboard.SetBackend(b)
			}
			if err != nil {
				return fmt.Errorf("--backend: %w", err)
			}
			return nil
		},
	}
	root.PersistentFlags().StringVar(&backend, "backend", "",
		"use the back end `NAME`: avx2, sse2, neon or generic (default: $IDATEN_BACKEND, or the fastest)")
	completeFlag(root, "backend", names(bitboard.Backends())...)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if own, ok := errors.AsType[usageError](err); ok {
			return own // it names its flag, and needs none of cobra's words around it
		}
		return err
	})
	root.AddCommand( // each has a file of its own
		newMovesCommand(), newShowCommand(), newMateCommand(), newEvalCommand(), newBookCommand(),
		newPerftCommand(), newMergeCommand(), newDiffCommand(), newMatchCommand(), newCPUCommand(), newBenchCommand(),
		newGamesCommand(), newConvertCommand(), newRecordsCommand(), newEncodeCommand(), newBatchesCommand())
	root.SetOut(stdout) // the completion commands take it as they are made
	addBuiltIns(root)
	return root
}

// builtIn annotates the commands that cobra makes.
const builtIn = "built-in"

// addBuiltIns adds help and completion. As cobra makes them, they answer a word
// that they do not know with their help and status 0.
func addBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, args []string) error {
		_, _, err := root.Find(args)
		return err
	}
	completion, _, _ := root.Find([]string{"completion"})
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error {
		return usagef("name a shell: bash, zsh, fish or powershell")
	}
	for _, cmd := range append([]*cobra.Command{help, completion}, completion.Commands()...) {
		cmd.Annotations = map[string]string{builtIn: "yes"}
	}
}

// version is the module's version, which the go command takes from the tag or
// the commit that it builds.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// backendVariableIsSet takes a blank value for none, as the library does.
func backendVariableIsSet() bool { return strings.TrimSpace(os.Getenv("IDATEN_BACKEND")) != "" }
