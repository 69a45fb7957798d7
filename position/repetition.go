package position

import "github.com/idaten-go/shogi"

// sennichite is the occurrence of a position that ends the game.
const sennichite = 4

// Repetition judges the game by its whole history, back to the last null move,
// from the view of the player to move.
//
// From the fourth occurrence of a position it gives RepetitionLose if the mover
// has checked on every move since the first, otherwise RepetitionWin if the
// opponent has, and otherwise RepetitionDraw. Short of that, it gives
// RepetitionSuperior or RepetitionInferior if the mover has had this board with
// a strictly poorer or richer hand; the latest such time decides.
//
// It takes time in proportion to the history. A search should use
// [Position.RepetitionWithin].
func (p *Position) Repetition() shogi.RepetitionState {
	occurrences, first, hands := p.recurrences()
	if occurrences >= sennichite {
		return p.judgeCycle(first)
	}
	return hands
}

// RepetitionWithin is [Position.Repetition] for a search, which need not wait
// for a fourth occurrence. It answers if, at most plies moves ago, the mover had
// this board with the same hand or a strictly richer or poorer one; the latest
// such time decides. As in Repetition, a win or a loss takes checks on every
// move since the first occurrence, however far back that is.
func (p *Position) RepetitionWithin(plies int) shogi.RepetitionState {
	return ifRecurs(p, plies, (*Position).repetitionWithin)
}

// ifRecurs calls judge only if the board has recurred, which takes four plies
// or more. judge is a parameter so that this is inlined; see givesCheck.
func ifRecurs(p *Position, plies int, judge func(*Position, int) shogi.RepetitionState) shogi.RepetitionState {
	for i := len(p.history) - 4; i >= 0 && len(p.history)-i <= plies; i -= 2 {
		if p.history[i].Key == p.key {
			return judge(p, plies)
		}
	}
	return shogi.RepetitionNone
}

func (p *Position) repetitionWithin(plies int) shogi.RepetitionState {
	oldest := len(p.history) - min(max(plies, 0), len(p.history))
	for i := p.sameBoardBefore(len(p.history), oldest); i >= 0; i = p.sameBoardBefore(i, oldest) {
		now, then := p.Hand(p.Turn()), p.history[i].Hand
		if now == then {
			// The last cycle nearly always settles it, without the rest of the history.
			if p.judgeCycle(i) == shogi.RepetitionDraw {
				return shogi.RepetitionDraw
			}
			_, first, _ := p.recurrences()
			return p.judgeCycle(first)
		}
		if state := compareHands(now, then); state != shogi.RepetitionNone {
			return state
		}
	}
	return shogi.RepetitionNone
}

// recurrences looks back to the last null move. It returns how often the position
// has occurred, this time included, the ply of the first time, and how the hand
// compares with the latest richer or poorer one on the same board.
func (p *Position) recurrences() (occurrences, first int, hands shogi.RepetitionState) {
	occurrences, first = 1, len(p.history)
	for i := p.sameBoardBefore(first, 0); i >= 0; i = p.sameBoardBefore(i, 0) {
		if now, then := p.Hand(p.Turn()), p.history[i].Hand; now == then {
			occurrences, first = occurrences+1, i
		} else if hands == shogi.RepetitionNone {
			hands = compareHands(now, then)
		}
	}
	return occurrences, first, hands
}

// sameBoardBefore returns the latest step before ply that started from the
// present board and turn, or -1 if that would mean looking past a null move or
// before oldest. At ply it was the present mover's turn.
func (p *Position) sameBoardBefore(ply, oldest int) int {
	for i := ply - 2; i >= oldest; i -= 2 {
		pair := p.history[i : i+2]
		if pair[0].Move == shogi.NullMove || pair[1].Move == shogi.NullMove {
			break
		}
		if pair[0].Key == p.key {
			return i
		}
	}
	return -1
}

// compareHands takes two different hands that the mover had with one board.
// What one lacks the opponent held, so the opponent's hands need no look.
func compareHands(now, then shogi.Hand) shogi.RepetitionState {
	switch {
	case now.Covers(then):
		return shogi.RepetitionSuperior
	case then.Covers(now):
		return shogi.RepetitionInferior
	}
	return shogi.RepetitionNone
}

// judgeCycle gives the verdict on the moves from step start on, which led back
// to the same position. Do records no checks, so it unwinds a copy of the board.
func (p *Position) judgeCycle(start int) shogi.RepetitionState {
	past := Position{board: p.board, history: p.history} // Undo only reads the steps
	alwaysChecked := [2]bool{true, true}
	for past.Ply() > start && alwaysChecked != [2]bool{} {
		lastMover := past.Turn()&1 ^ 1
		alwaysChecked[lastMover] = alwaysChecked[lastMover] && past.InCheck()
		past.Undo()
	}
	switch us := p.Turn() & 1; {
	case alwaysChecked[us]:
		return shogi.RepetitionLose
	case alwaysChecked[us^1]:
		return shogi.RepetitionWin
	}
	return shogi.RepetitionDraw
}
