package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/loader"
)

func newBatchesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "batches",
		Short: "Feed the Python loader",
		Long: `Feed the Python loader, which starts this command and talks to it through standard
input and output. The protocol is private, and may change with any release.`,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			in, err := openInput(cmd, "-")
			if err != nil {
				return err
			}
			defer in.Close() //nolint:errcheck // only read
			// One goroutine does the work. More threads only add the cost of waking them for each batch.
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			return loader.Serve(cmd.Context(), in, cmd.OutOrStdout())
		},
	}
}
