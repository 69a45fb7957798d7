package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/bitboard"
)

func newRootCommand() *cobra.Command {
	var backend string
	root := &cobra.Command{
		Use:   "idaten",
		Short: "Count, list and check shogi moves",
		Long: `Idaten counts, lists and checks shogi moves.

A POSITION is an SFEN or a USI position command, quoted or not, and defaults to
the start position. The exit status is 0, 1 for bad input or a mismatch, and 2
for bad usage.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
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
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	return root
}

// version is the module's version, which the go command takes from the tag or
// the commit that it builds.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// parseBackend reads a back end's name. Its error lists those that can run.
func parseBackend(name string) (bitboard.Backend, error) { return bitboard.ParseBackend(name) }
