package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
)

func newEvalCommand() *cobra.Command {
	var input inputFlags
	var path string
	var options nnue.Options
	cmd := &cobra.Command{
		Use:   "eval [POSITION] --net FILE",
		Short: "Score a position with an NNUE network",
		Long: `Print an NNUE network's score of a position, for the side to move and with no
search. The network is a file for YaneuraOu, usually nn.bin, of the family halfkp,
kp, sfnn or sfnn_halfka2. JSON also has the raw output, before it is scaled.`,
		Example: `  idaten eval --net nn.bin startpos moves 7g7f
  idaten eval --net nn.bin --scale 24 --file positions.sfen --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case path == "":
				return usagef("give the network with --net FILE")
			case cmd.Flags().Changed("scale") && (options.Scale < 1 || options.Scale > nnue.MaxScale):
				return usagef("--scale must be from 1 to %d, not %d", nnue.MaxScale, options.Scale)
			}
			network, err := nnue.Open(path, options)
			if err != nil {
				return giveUp(cmd, input.json, 0, err)
			}
			evaluator := network.NewEvaluator()
			return input.answerPositions(cmd, args, func(pos *position.Position) (answer, error) {
				a := evalAnswer{Score: evaluator.Evaluate(pos)}
				if input.json {
					a.SFEN, a.Raw = pos.SFEN(), evaluator.Raw(pos)
				}
				return a, nil
			})
		},
	}
	input.register(cmd)
	cmd.Flags().StringVar(&path, "net", "", "evaluate with the network in `FILE`")
	numberFlag(cmd, &options.Scale, "scale", "divide the network's output by `N`, its FV_SCALE (default 16)")
	shapeFlag(cmd, &options.Shape)
	return cmd
}

func shapeFlag(cmd *cobra.Command, shape *string) {
	cmd.Flags().StringVar(shape, "shape", "", "read the network as `SHAPE`, such as halfkp_256x2-32-32 (default: as the file describes itself)")
	completeFlag(cmd, "shape")
}

type evalAnswer struct {
	SFEN  string `json:"sfen"`
	Score int    `json:"score"`
	Raw   int    `json:"raw"`
}

func (a evalAnswer) text() string { return strconv.Itoa(a.Score) }
