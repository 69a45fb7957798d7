package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/python"
)

func newBatchesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "batches",
		Short: "Serve the Python package",
		Long: `Serve the Python package, which starts this command and talks to it through standard
input and output. The protocol is private, and may change with any release.`,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// One goroutine does the work. More threads only add the cost of waking them for each call.
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			// It writes no files, so a signal need not wait for it.
			_, err := interruptible(cmd.Context(), func() (struct{}, error) {
				return struct{}{}, python.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
			})
			return err
		},
	}
}
