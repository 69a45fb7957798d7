package board

import "unsafe"

// Holder marks a type that starts with a [Board] and then its history. Only
// position.Position embeds it, and asserts the layout when it is compiled.
type Holder struct{}

func (Holder) startsWithBoard() {}

// SurveyHolder marks a type that starts with a [Survey], as position.CheckInfo does.
type SurveyHolder struct{}

func (SurveyHolder) startsWithSurvey() {}

// SurveyOf is the survey in a position.CheckInfo.
func SurveyOf[I interface{ startsWithSurvey() }](info *I) *Survey {
	return (*Survey)(unsafe.Pointer(info))
}

// Of is the board of a position.Position. The other packages of this module
// read it through here, and write to no board but a scratch position's.
func Of[P interface{ startsWithBoard() }](pos *P) *Board { return (*Board)(unsafe.Pointer(pos)) }

// HistoryOf is the moves that led to a position.Position, for reading only. It
// spares an evaluation the copy of each move that Position.ChangeAt makes.
func HistoryOf[P interface{ startsWithBoard() }](pos *P) []Played {
	return *(*[]Played)(unsafe.Add(unsafe.Pointer(pos), unsafe.Sizeof(Board{})))
}
