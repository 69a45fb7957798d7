package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/dataset"
)

func newRecordsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "records",
		Short: "Look at and prepare files of training records",
		Long: `Look at and prepare files of training records.

A FILE holds records (.hcpe, .psv) or self-play games (.hcpe3, .saz). For any other
name, and for - (standard input), give --format. The files may be larger than
memory. An output is replaced whole or not at all, and never by an empty one.`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("unknown command %.32q: want show, stats, shuffle, dedup or split", args[0])
			}
			return usagef("name a command: show, stats, shuffle, dedup or split")
		},
	}
	cmd.AddCommand(newRecordsShowCommand(), newRecordsStatsCommand(), newShuffleCommand(), newDedupCommand(), newSplitCommand())
	return cmd
}

// recordFlags are those that every records command has.
type recordFlags struct {
	format, scratch string
	skipInvalid     bool
	memory          int
}

const (
	defaultMemory = 256
	// ownMemory is the megabytes that the program takes before it sorts anything.
	ownMemory = 24
	maxMemory = 1 << 20
)

// register completes cmd.
func (f *recordFlags) register(cmd *cobra.Command) *cobra.Command {
	cmd.Args, f.memory = needsArgument("give at least one FILE"), defaultMemory
	cmd.Flags().StringVar(&f.format, "format", "", "read every file as `FORMAT`: "+recordFormatList+" (default: by its extension)")
	cmd.Flags().BoolVar(&f.skipInvalid, "skip-invalid", false, "leave out invalid records and games, and count them")
	numberFlag(cmd, &f.memory, "memory", "use at most `MB` megabytes of memory")
	completeFlag(cmd, "format", recordFormats...)
	return cmd
}

// registerSorting is register for a command that needs scratch files.
func (f *recordFlags) registerSorting(cmd *cobra.Command, defaultFolder string) *cobra.Command {
	cmd.Flags().StringVar(&f.scratch, "scratch", "", "keep what does not fit in memory in `DIR` (default: "+defaultFolder+")")
	return f.register(cmd)
}

// work calls do with the files as a source.
func (f *recordFlags) work(cmd *cobra.Command, paths []string, do func(*dataset.Source, *tracker) error) error {
	if f.memory < 1 || f.memory > maxMemory {
		return usagef("--memory must be from 1 to %d megabytes", maxMemory)
	}
	inputs, err := sampleFiles{cmd: cmd, format: f.format}.inputs(paths)
	if err != nil {
		return err
	}
	source, track := newSource(cmd, inputs, f.skipInvalid)
	defer track.finish()
	source.Memory, source.Scratch = int64(max(f.memory-ownMemory, (f.memory+3)/4))*1e6, f.scratch
	// Left to itself, the collector would let garbage grow as large as the sorter's memory.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(source.Memory + ownMemory*1e6/2))
	return do(source, track)
}
