package board

import "github.com/idaten-go/shogi"

// rareMate is the second part of [Board.MateInOne]. It tries the checks that the kernel
// leaves, which seldom mate and so are in Go on every back end.
func (b *Board) rareMate(rest MateResult, risky uint64) (m shogi.Move) {
	s := b.mateSearch(uint64(rest>>EscapesShift&WholeWindow), risky)
	if checks := Windows(rest) & KnightChecks; checks != 0 {
		m = s.tryKnights(checks)
	}
	if checks := Windows(rest) & DistantChecks; m == shogi.NoMove && checks != 0 {
		m = s.tryDistant(uint64(checks / ByDistant))
	}
	if m == shogi.NoMove && rest&MayDiscover != 0 {
		m = s.tryDiscovered()
	}
	return m
}

// tryKnights tries some of [KnightChecks].
func (s *mateSearch) tryKnights(checks Windows) shogi.Move {
	b := s.b
	for w := aims(s.us, s.king)[shogi.Knight].AndNot(b.Of(s.us, Side)).Walk(); w.More(); w = w.Next() {
		to, check := w.Square(), highKnight
		if to < s.king {
			check = lowKnight
		}
		if checks&check == 0 {
			continue
		}
		if m := s.tryDrop(shogi.Knight, to); m != shogi.NoMove {
			return m
		}
		if m := s.tryPieces(aims(s.us, to)[shogi.Knight].And(b.Of(s.us, shogi.Knight)), to); m != shogi.NoMove {
			return m
		}
	}
	return shogi.NoMove
}

// tryDistant tries the sliders' checks from further off, through some empty squares
// of the window: the gaps.
func (s *mateSearch) tryDistant(gaps uint64) shogi.Move {
	b, them := s.b, s.us^1
	for ; gaps != 0; gaps &= gaps - 1 {
		gap := s.lowest(gaps)
		// Only the types that check from the gap can do so from beyond it.
		types, slider := T.Search.Checks[them&1][s.king+1][gap&127], shogi.Rook
		if types&(1<<shogi.Bishop) != 0 {
			slider = shogi.Bishop
		}
		sliders, held := b.Of(s.us, slider).Or(b.Of(s.us, slider|Promoted)), HandMask[slider]
		if types&(1<<shogi.Lance) != 0 {
			sliders, held = sliders.Or(b.Of(s.us, shogi.Lance)), held|HandMask[shogi.Lance]
		}
		held &= b.Hands[s.us&1]
		// A guard on the line itself does not count: the check may capture it, or cut it off.
		line := Through(s.king, gap)
		if held == 0 && !sliders.Any() || b.canDrop(them, gap) || s.isGuarded(gap, line) {
			continue
		}
		for to := 2*gap - s.king; to < shogi.NumSquares && line.Has(to) && !b.Of(s.us, Side).Has(to); to += gap - s.king {
			if m := s.trySliders(to, slider, sliders, held); m != shogi.NoMove {
				return m
			}
			if b.Squares[to] != shogi.NoPiece {
				break
			}
		}
	}
	return shogi.NoMove
}

// trySliders tries the distant checks from one square: by the pieces held, which
// are lances or of the type slider, and by the sliders on the board.
func (s *mateSearch) trySliders(to uint, slider shogi.PieceType, sliders Set, held shogi.Hand) shogi.Move {
	for _, t := range [...]shogi.PieceType{slider, shogi.Lance} {
		if held&HandMask[t&7] != 0 {
			if m := s.tryDrop(t, to); m != shogi.NoMove {
				return m
			}
		}
	}
	for w := sliders.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		if T.Search.Sights[to].Aims[s.b.Squares[from&127]&31].Has(from) && !Between(to, from).And(s.occupied).Any() {
			if m := s.tryMove(from, to, Centre); m != shogi.NoMove {
				return m
			}
		}
	}
	return shogi.NoMove
}

// tryDiscovered tries the moves that take a piece off a slider's line to the king.
func (s *mateSearch) tryDiscovered() shogi.Move {
	b, them, ours := s.b, s.us^1, s.b.Of(s.us, Side)
	for w := b.Blockers(them, s.occupied).And(ours).Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := b.Squares[from&127]
		targets := Attacks(piece, from, s.occupied).AndNot(ours).AndNot(Through(s.king, from))
		// aiming is where the piece, promoted or not, could attack a square from.
		aiming := func(sq uint) Set {
			aims := &T.Search.Sights[sq].Aims
			return aims[piece&31].Or(aims[(piece|T.Search.Mates.Promotion[piece&31])&31])
		}
		if b.Hands[them&1]&Interposers != 0 { // a drop on from answers all but a double check
			targets = targets.And(aiming(s.king))
		}
		for escapes := s.escapes; escapes != 0 && targets.Any(); escapes &= escapes - 1 {
			targets = targets.And(aiming(s.lowest(escapes)))
		}
		for t := targets.Walk(); t.More(); t = t.Next() {
			if m := s.tryMove(from, t.Square(), 0); m != shogi.NoMove {
				return m
			}
		}
	}
	return shogi.NoMove
}

// tryDrop tries a drop, if there is such a one. A piece that checks can move again.
func (s *mateSearch) tryDrop(t shogi.PieceType, to uint) shogi.Move {
	b := s.b
	if b.Hands[s.us&1]&HandMask[t&7] == 0 || b.Squares[to&127] != shogi.NoPiece {
		return shogi.NoMove
	}
	if m := drop(t, to); s.covers(shogi.NewPiece(s.us, t), to, Centre) && b.Mates(m) && s.isLegal(m) {
		return m
	}
	return shogi.NoMove
}
