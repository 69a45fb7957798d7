package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/diagram"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func newShowCommand() *cobra.Command {
	var input inputFlags
	var draw func(*position.Position) string // nil without --as
	rule := position.Points27
	cmd := &cobra.Command{
		Use:   "show [POSITION]",
		Short: "Draw a position and state its facts",
		Long: `Draw a position and state its facts. With --file there is no drawing, and each
position's facts are on one line, separated by tabs. With --as there is only the
drawing.`,
		Example: `  idaten show startpos moves 7g7f 3c3d
  idaten show --json 8k/9/7+R1/9/9/9/9/9/9 b G 1
  idaten show --game meijin.kif --ply 52 --as svg > sealed.svg`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if draw != nil && cmd.Flags().Changed("file") && !input.json {
				return usagef("a drawing has many lines, so --as goes with --file only under --json")
			}
			return input.answerPositions(cmd, args, func(pos *position.Position) (answer, error) {
				a := describe(pos, rule)
				if draw != nil {
					a.Diagram = draw(pos)
				} else if input.file == "" {
					a.picture = drawBoard(pos)
				}
				return a, nil
			})
		},
	}
	input.register(cmd)
	drawings := map[string]func(*position.Position) string{
		"kanji": diagram.Kanji, "bod": diagram.BOD, "csa": diagram.CSA,
		"svg": func(pos *position.Position) string {
			return diagram.SVG(pos, diagram.SVGOptions{Names: input.game.names})
		},
	}
	funcFlag(cmd, "as", "print only a drawing, of this `KIND`: kanji, bod, csa or svg", func(kind string) error {
		if draw = drawings[strings.ToLower(kind)]; draw == nil {
			return usagef("--as must be kanji, bod, csa or svg, not %.40q", kind)
		}
		return nil
	}, "kanji", "bod", "csa", "svg")
	parsedFlag(cmd, &rule, "declaration", "judge an entered king by this `RULE`: 27, 24, 27-handicap, 24-handicap or try (default 27)",
		position.ParseDeclarationRule, "27", "24", "27-handicap", "24-handicap", "try")
	return cmd
}

type showAnswer struct {
	SFEN              string   `json:"sfen"`
	Key               string   `json:"key"`
	Checkers          []string `json:"checkers"`
	Pinned            []string `json:"pinned"`
	Repetition        string   `json:"repetition"`
	MateInOne         *string  `json:"mate_in_one"`
	Declaration27     bool     `json:"declaration27"`
	Declaration24     bool     `json:"declaration24"`
	Declaration       string   `json:"declaration"`
	DeclarationPoints int      `json:"declaration_points"`
	Ending            *string  `json:"ending"`
	Winner            *string  `json:"winner"`
	Diagram           string   `json:"diagram,omitempty"`

	picture string // empty when the answer must fit one line
}

func describe(pos *position.Position, rule position.DeclarationRule) showAnswer {
	a := showAnswer{
		SFEN:              pos.SFEN(),
		Key:               fmt.Sprintf("%016x", pos.Key()),
		Checkers:          squareNames(pos.Checkers()),
		Pinned:            squareNames(pos.Pinned(pos.Turn())),
		Repetition:        pos.Repetition().String(),
		Declaration27:     pos.CanDeclare(position.Points27),
		Declaration24:     pos.CanDeclare(position.Points24),
		Declaration:       pos.Declaration(rule).String(),
		DeclarationPoints: pos.DeclarationPoints(rule),
	}
	referee := game.Referee{Rules: game.Rules{Declaration: rule}}
	a.Ending, a.Winner = outcomeNames(referee.Outcome(pos))
	if m, ok := movegen.MateInOne(pos); ok {
		a.MateInOne = new(m.String())
	}
	return a
}

func (a showAnswer) text() string {
	if a.Diagram != "" {
		return strings.TrimSuffix(a.Diagram, "\n")
	}
	facts := []string{
		"sfen: " + a.SFEN,
		"key: " + a.Key,
		"checkers: " + listOrDash(a.Checkers),
		"pinned: " + listOrDash(a.Pinned),
		"repetition: " + a.Repetition,
		"mate_in_one: " + orDash(a.MateInOne),
		fmt.Sprint("declaration27: ", a.Declaration27),
		fmt.Sprint("declaration24: ", a.Declaration24),
		"declaration: " + a.Declaration,
		fmt.Sprint("declaration_points: ", a.DeclarationPoints),
		"ending: " + orDash(a.Ending),
		"winner: " + orDash(a.Winner),
	}
	if a.picture == "" {
		return strings.Join(facts, "\t")
	}
	return a.picture + "\n" + strings.Join(facts, "\n")
}

// drawBoard draws the board as Black sees it, between the two hands.
func drawBoard(pos *position.Position) string {
	var b strings.Builder
	fmt.Fprintf(&b, "white hand: %s\n  9  8  7  6  5  4  3  2  1\n", handText(pos, shogi.White))
	for rank := range 9 {
		for file := 8; file >= 0; file-- {
			fmt.Fprintf(&b, "%3s", cmp.Or(pos.Piece(shogi.NewSquare(file, rank)).String(), "."))
		}
		fmt.Fprintf(&b, "  %c\n", 'a'+rank)
	}
	fmt.Fprintf(&b, "black hand: %s\n%s to move\n", handText(pos, shogi.Black), pos.Turn())
	return b.String()
}

func handText(pos *position.Position, c shogi.Color) string {
	var held []string
	for t, n := range glyph.Held(pos.Hand(c)) {
		text := shogi.NewPiece(c, t).String()
		if n > 1 {
			text = strconv.Itoa(n) + text
		}
		held = append(held, text)
	}
	return listOrDash(held)
}

func listOrDash(items []string) string { return cmp.Or(strings.Join(items, " "), "-") }

func squareNames(set bitboard.Bitboard) []string { return names(slices.Collect(set.Squares())) }
