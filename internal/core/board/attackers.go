package board

import "github.com/idaten-go/shogi"

// Golds is c's pieces that move like a gold.
func (b *Board) Golds(c shogi.Color) Set {
	s := b.ByType(c)
	return s[shogi.Gold].Or(s[shogi.ProPawn]).Or(s[shogi.ProLance]).Or(s[shogi.ProKnight]).Or(s[shogi.ProSilver])
}

// aims is c's half of [Sight.Aims].
func aims(c shogi.Color, sq uint) *[16]Set { return (*[16]Set)(T.Search.Sights[sq].Aims[c&1<<4:]) }

// Aimers is c's pieces that would attack sq on an empty board.
func (b *Board) Aimers(c shogi.Color, sq uint) Set {
	s, a := b.ByType(c), aims(c, sq)
	return Set{
		s[shogi.Pawn].Lo&a[shogi.Pawn].Lo | s[shogi.Lance].Lo&a[shogi.Lance].Lo | s[shogi.Knight].Lo&a[shogi.Knight].Lo |
			s[shogi.Silver].Lo&a[shogi.Silver].Lo | s[shogi.King].Lo&a[shogi.King].Lo |
			(s[shogi.Gold].Lo|s[shogi.ProPawn].Lo|s[shogi.ProLance].Lo|s[shogi.ProKnight].Lo|s[shogi.ProSilver].Lo)&a[shogi.Gold].Lo |
			s[shogi.Bishop].Lo&a[shogi.Bishop].Lo | s[shogi.Rook].Lo&a[shogi.Rook].Lo |
			s[shogi.Horse].Lo&a[shogi.Horse].Lo | s[shogi.Dragon].Lo&a[shogi.Dragon].Lo,
		s[shogi.Pawn].Hi&a[shogi.Pawn].Hi | s[shogi.Lance].Hi&a[shogi.Lance].Hi | s[shogi.Knight].Hi&a[shogi.Knight].Hi |
			s[shogi.Silver].Hi&a[shogi.Silver].Hi | s[shogi.King].Hi&a[shogi.King].Hi |
			(s[shogi.Gold].Hi|s[shogi.ProPawn].Hi|s[shogi.ProLance].Hi|s[shogi.ProKnight].Hi|s[shogi.ProSilver].Hi)&a[shogi.Gold].Hi |
			s[shogi.Bishop].Hi&a[shogi.Bishop].Hi | s[shogi.Rook].Hi&a[shogi.Rook].Hi |
			s[shogi.Horse].Hi&a[shogi.Horse].Hi | s[shogi.Dragon].Hi&a[shogi.Dragon].Hi,
	}
}

// Attackers is c's pieces that attack sq, with sliders stopped by occupied.
func (b *Board) Attackers(c shogi.Color, sq uint, occupied Set) Set {
	attackers := b.Aimers(c, sq)
	for left := attackers; left.Any(); {
		from := left.Lowest()
		left.Flip(T.Square[from])
		if Between(sq, from).And(occupied).Any() {
			attackers.Flip(T.Square[from])
		}
	}
	return attackers
}

func allAttackersGeneric(b *Board, sq uint, occupied Set) Set {
	return b.Attackers(shogi.Black, sq, occupied).Or(b.Attackers(shogi.White, sq, occupied))
}

// Checkers is the pieces that attack c's king.
func (b *Board) Checkers(c shogi.Color) Set {
	if b.Kings[c&1] == 0 {
		return Set{}
	}
	return b.Attackers(c^1, uint(b.King(c)), b.Occupied())
}

func unsafeGeneric(b *Board, sq uint) bool {
	us := b.Turn & 1
	left := b.Aimers(us^1, sq)
	occupied := b.Occupied().Xor(b.Of(us, shogi.King))
	for left.Any() {
		from := left.Lowest()
		if !Between(sq, from).And(occupied).Any() {
			return true
		}
		left.Flip(T.Square[from])
	}
	return false
}

// InCheck reports whether the mover's king is attacked.
func (b *Board) InCheck() bool {
	king := uint(b.Kings[b.Turn&1])
	return king != 0 && b.Unsafe(king-1)
}

// Exposes reports whether the mover's king is attacked after the candidate m.
func (b *Board) Exposes(m shogi.Move) bool {
	king, to := b.King(b.Turn), uint(m&127)
	if king == shogi.NoSquare {
		return false
	}
	if uint8(m>>FromShift) == uint8(king) {
		return b.Unsafe(to)
	}
	occupied := b.Occupied().AndNot(Origin(m)).Or(T.Square[to])
	return b.Attackers(b.Turn^1, uint(king), occupied).AndNot(T.Square[to]).Any()
}

// Origin is the square that m leaves: none for a drop.
func Origin(m shogi.Move) Set {
	if m&DropFlag != 0 {
		return Set{}
	}
	return T.Square[m>>FromShift&127]
}
