package main

import (
	"cmp"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// history scores quiet moves, by piece and destination, for the cut-offs they caused.
type history [32][shogi.NumSquares]int64

func (h *history) of(m shogi.Move32) *int64 { return &h[m.Piece()][m.To()] }

// picker hands out one node's legal moves, likeliest first. Each stage is
// generated only when the search asks for more, which after a cut-off it does not.
type picker struct {
	pos           *position.Position
	history       *history
	info          position.CheckInfo
	hint          shogi.Move // to try first
	noisy, quiets movegen.List32
}

// all yields each Legal move once, starting with the hint if that is legal.
func (p *picker) all(yield func(shogi.Move32) bool) {
	// The hint comes from the table, perhaps from another position with this key.
	if p.pos.IsPseudoLegal(p.hint) && p.info.Legal(p.hint) && !yield(p.pos.Move32(p.hint)) {
		return
	}
	offer := func(moves []shogi.Move32) bool {
		for _, m := range moves {
			if m.Move() != p.hint && p.info.Legal(m.Move()) && !yield(m) {
				return false
			}
		}
		return true
	}
	if p.info.InCheck() {
		offer(p.byVictim(movegen.Evasions))
		return
	}
	captures := p.byVictim(movegen.CapturePlusPro)
	losing := captures[:0] // put off until last
	for i, m := range captures {
		if !p.holds(m) {
			losing = append(losing, m)
		} else if !offer(captures[i : i+1]) {
			return
		}
	}
	if offer(p.byHistory(movegen.QuietsProMinus)) {
		offer(losing)
	}
}

// forcing lists what quiescence tries: every evasion in check, and otherwise
// the moves of the given mode that lose no material.
func (p *picker) forcing(mode movegen.Mode) []shogi.Move32 {
	if p.info.InCheck() {
		return p.byVictim(movegen.LegalEvasions)
	}
	p.byVictim(mode)
	p.noisy.Filter(func(m shogi.Move32) bool { return p.info.Legal(m.Move()) && p.holds(m) })
	return p.noisy.Moves()
}

// holds reports whether m at least breaks even in the exchange that it starts.
func (p *picker) holds(m shogi.Move32) bool {
	return p.pos.ExchangeAtLeast(m.Move(), 0, &exchangeValues)
}

// byVictim generates moves with the most valuable victim first, and among
// those the least valuable attacker.
func (p *picker) byVictim(mode movegen.Mode) []shogi.Move32 {
	return p.sorted(mode, &p.noisy, func(m shogi.Move32) int64 {
		return int64(64*material[p.pos.Piece(m.To()).Type()] - material[m.Piece().BaseType()])
	})
}

func (p *picker) byHistory(mode movegen.Mode) []shogi.Move32 {
	return p.sorted(mode, &p.quiets, func(m shogi.Move32) int64 { return *p.history.of(m) })
}

func (p *picker) sorted(mode movegen.Mode, list *movegen.List32, score func(shogi.Move32) int64) []shogi.Move32 {
	movegen.Generate32With(&p.info, mode, list)
	slices.SortFunc(list.Moves(), func(a, b shogi.Move32) int { return cmp.Compare(score(b), score(a)) })
	return list.Moves()
}
