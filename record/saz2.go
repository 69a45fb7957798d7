package record

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// SAZ2Game is a game in version 2 of SAZ2, the format of rsshogi's self-play.
type SAZ2Game struct {
	// Start is in the codes of [PSV].
	Start  Packed
	Result SAZ2Result
	// Reason is why the game stopped: 0 no legal move, 1 a draw by repetition, 2
	// and 3 a win and a loss by perpetual check, 4 and 5 a board repeated with a
	// richer and a poorer hand, 6 a declaration, 7 the limit on moves.
	Reason uint8
	// Rule is the rule for entering kings: 0 none, 1 24 points, 2 its handicap
	// form, 3 27 points, 4 its handicap form, 5 the try rule, 6 not stated.
	Rule      uint8
	Positions []SAZ2Position
}

// SAZ2Result is rsshogi's code for the winner and the way of winning.
//
//	Black won   White won               Neither
//	0           1           plainly     2   a draw by repetition
//	4           5           declaration 6   a draw by the limit on moves
//	8           9           forfeit     10  a draw by impasse
//	12          13          foul        3   an error
//	16          17          time        7   not valid
//	20          21          try         11  paused
type SAZ2Result uint8

// ForBlack returns Black's result, and false if the code states none.
func (r SAZ2Result) ForBlack() (Result, bool) {
	if r.check() != nil {
		return Draw, false
	}
	return [4]Result{Win, Loss, Draw, Draw}[r%4], r%4 != 3
}

func (r SAZ2Result) check() error {
	if r > 21 || r > 11 && r%4 >= 2 {
		return fmt.Errorf("%d is not a result in SAZ2", r)
	}
	return nil
}

// WDL is the chances of a win, a draw and a loss for the mover. They add up to 65,535.
type WDL struct{ Win, Draw, Loss uint16 }

// SAZ2Position is a move of a [SAZ2Game], with the search that chose it. What
// is raw is the network's own output, before any search or noise.
type SAZ2Position struct {
	// Move is legal. Only a game's last may be special.
	Move shogi.Move
	// Root is the search's estimate, and Outcome how the game really ended.
	Root, Outcome, Raw WDL
	// RawMate is the chance of a mate, in 65,535ths.
	RawMate uint16
	// RawMovesLeft is in 32nds of a ply.
	RawMovesLeft uint16
	// PliesLeft is how long the game really went on.
	PliesLeft       uint16
	RequestedVisits uint32
	// Weight is the position's weight in training, in thousandths.
	Weight uint16
	// Flags describe the exploration, in a way that the writer chooses.
	Flags uint8
	// Mate is the length of a mate that the search proved, if HasMate is set.
	HasMate bool
	Mate    int16
	Entries []SAZ2Entry
}

// SAZ2Entry is what a search knows of one legal move.
type SAZ2Entry struct {
	Move shogi.Move
	// Each kind of prior adds up to 65,535 over a position's entries.
	Prior, RawPrior uint16
	// VisitsBefore are those inherited from earlier searches. VisitsAfter includes them.
	VisitsBefore, VisitsAfter uint32
	// Lower and Upper are the proven bounds on the move's result.
	Lower, Upper Result
}

const (
	lastReason = 7
	lastRule   = 6
	// certain is what the chances of a distribution add up to.
	certain = math.MaxUint16
)

// start checks the game's header and makes pos its first position.
func (g *SAZ2Game) start(pos *position.Position) error {
	switch err := cmp.Or(PSV.Unpack(&g.Start, pos), g.Result.check()); {
	case err != nil:
		return err
	case g.Reason > lastReason:
		return fmt.Errorf("the reason for the end is %d, not 0 to %d", g.Reason, lastReason)
	case g.Rule > lastRule:
		return fmt.Errorf("the rule for entering kings is %d, not 0 to %d", g.Rule, lastRule)
	}
	return nil
}

// play checks p in pos and makes its move.
func (p *SAZ2Position) play(pos *position.Position, last bool) error {
	err := p.check(pos)
	return cmp.Or(play(pos, p.Move, last), err) // a wrong move played explains wrong entries
}

func (p *SAZ2Position) check(pos *position.Position) error {
	for i, w := range [...]WDL{p.Root, p.Outcome, p.Raw} {
		if sum := int(w.Win) + int(w.Draw) + int(w.Loss); sum != certain {
			return fmt.Errorf("the %s WDL adds up to %d, not %d", [...]string{"root", "outcome", "raw"}[i], sum, certain)
		}
	}
	if err := checkCandidateCount(uint64(len(p.Entries))); err != nil {
		return err
	}
	var priors, rawPriors int
	for _, e := range p.Entries {
		switch err := checkCandidate(pos, e.Move, p.Move); {
		case err != nil:
			return err
		case e.VisitsAfter < e.VisitsBefore:
			return fmt.Errorf("the visits of %v fall from %d to %d", e.Move, e.VisitsBefore, e.VisitsAfter)
		case min(e.Lower, e.Upper) < Loss || max(e.Lower, e.Upper) > Win:
			return fmt.Errorf("a bound of %v is not a loss, a draw or a win", e.Move)
		}
		priors, rawPriors = priors+int(e.Prior), rawPriors+int(e.RawPrior)
	}
	if priors != certain || rawPriors != certain {
		return fmt.Errorf("the priors add up to %d and the raw priors to %d, not both to %d", priors, rawPriors, certain)
	}
	return nil
}

// AppendBinary appends the game's bytes to dst. A file is these one after
// another, behind the header that a [SAZ2Writer] adds. It refuses, returning dst
// as it was, whatever a [SAZ2Reader] would.
func (g *SAZ2Game) AppendBinary(dst []byte) ([]byte, error) {
	if g == nil {
		return dst, errNoGame
	}
	var pos position.Position
	if err := g.start(&pos); err != nil {
		return dst, err
	}
	data := append(append(dst, g.Start[:]...), uint8(g.Result), g.Reason, g.Rule)
	data = binary.AppendUvarint(data, uint64(len(g.Positions)))
	for i := range g.Positions {
		p := &g.Positions[i]
		if err := p.play(&pos, i == len(g.Positions)-1); err != nil {
			return dst, fmt.Errorf("move %d: %w", i+1, err)
		}
		data = p.append(data)
	}
	return data, nil
}

func (p *SAZ2Position) append(data []byte) []byte {
	data = appendUint16s(data, uint16(p.Move))
	for _, w := range [...]WDL{p.Root, p.Outcome, p.Raw} {
		data = appendUint16s(data, w.Win, w.Draw, w.Loss)
	}
	data = appendUint16s(data, p.RawMate, p.RawMovesLeft, p.PliesLeft)
	data = appendUint16s(binary.LittleEndian.AppendUint32(data, p.RequestedVisits), p.Weight)
	if p.HasMate {
		data = appendUint16s(append(data, p.Flags, 1), uint16(p.Mate))
	} else {
		data = append(data, p.Flags, 0)
	}
	data = binary.AppendUvarint(data, uint64(len(p.Entries)))
	for _, e := range p.Entries {
		data = appendUint16s(data, uint16(e.Move), e.Prior, e.RawPrior)
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(e.VisitsBefore)), uint64(e.VisitsAfter))
		data = append(data, uint8(e.Lower-Loss), uint8(e.Upper-Loss))
	}
	return data
}

func (p *SAZ2Position) read(f *fields) error {
	move, err := PSV.UnpackMove(f.uint16())
	if err != nil {
		return err
	}
	wdl := func() WDL { return WDL{f.uint16(), f.uint16(), f.uint16()} }
	*p = SAZ2Position{
		Move: move, Root: wdl(), Outcome: wdl(), Raw: wdl(),
		RawMate: f.uint16(), RawMovesLeft: f.uint16(), PliesLeft: f.uint16(),
		RequestedVisits: f.uint32(), Weight: f.uint16(), Flags: f.uint8(), Entries: p.Entries[:0],
	}
	if tag := f.uint8(); tag == 1 {
		p.HasMate, p.Mate = true, int16(f.uint16())
	} else if tag != 0 {
		return fmt.Errorf("the mark for a mate is %d, not 0 or 1", tag)
	}
	n, err := f.count()
	if err := cmp.Or(err, checkCandidateCount(uint64(n))); err != nil {
		return err
	}
	for ; n > 0 && !f.short; n-- {
		if err := extend(&p.Entries).read(f); err != nil {
			return err
		}
	}
	return nil
}

func (e *SAZ2Entry) read(f *fields) error {
	var errMove, errBefore, errAfter error
	e.Move, errMove = PSV.UnpackMove(f.uint16())
	e.Prior, e.RawPrior = f.uint16(), f.uint16()
	e.VisitsBefore, errBefore = f.count()
	e.VisitsAfter, errAfter = f.count()
	e.Lower, e.Upper = Result(f.uint8())+Loss, Result(f.uint8())+Loss
	return cmp.Or(errMove, errBefore, errAfter)
}
