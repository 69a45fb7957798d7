package movegen

import (
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// Mode selects moves. Most modes select among the candidates: the moves that
// are legal apart from the safety of the mover's king, which
// [position.CheckInfo.Legal] then settles.
//
// Each mode has two forms. The one without All leaves out the unpromoted move
// of a pawn, bishop or rook that could promote, and of a lance to the second
// rank. A value that is no mode selects nothing.
type Mode uint16

const (
	// Legal is the candidates that leave the mover's king unattacked.
	Legal Mode = iota
	// LegalAll is every legal move.
	LegalAll
	// NonEvasions is the candidates, in check or not.
	NonEvasions
	// NonEvasionsAll is every candidate.
	NonEvasionsAll
	// Evasions is nothing out of check. In check it is the king's moves to
	// squares that no checker attacks and, against one checker, its capture and
	// any interposition, pinned or not.
	Evasions
	// EvasionsAll is Evasions with every non-promotion.
	EvasionsAll
	// Captures is the candidates that capture.
	Captures
	// CapturesAll is Captures with every non-promotion.
	CapturesAll
	// Quiets is the candidates that capture nothing, drops included.
	Quiets
	// QuietsAll is Quiets with every non-promotion.
	QuietsAll
	// CapturePlusPro is Captures and the pawn pushes that end in the promotion zone.
	CapturePlusPro
	// CapturePlusProAll is CapturePlusPro with every non-promotion.
	CapturePlusProAll
	// QuietsProMinus is the candidates that CapturePlusPro leaves.
	QuietsProMinus
	// QuietsProMinusAll is the candidates that CapturePlusProAll leaves.
	QuietsProMinusAll
	// Checks is the candidates after which a piece other than the king attacks the enemy king.
	Checks
	// ChecksAll is Checks with every non-promotion.
	ChecksAll
	// QuietChecks is the Checks that capture nothing.
	QuietChecks
	// QuietChecksAll is QuietChecks with every non-promotion.
	QuietChecksAll
	// Recaptures is the board moves to the square given with [Mode.To], empty
	// or not. Without one it takes the last move's destination, if there is one.
	Recaptures
	// RecapturesAll is Recaptures with every non-promotion.
	RecapturesAll
	// LegalEvasions is Legal in check and nothing out of check.
	LegalEvasions
	// LegalEvasionsAll is LegalEvasions with every non-promotion.
	LegalEvasionsAll
	// LegalChecks is the Checks that are legal.
	LegalChecks
	// LegalChecksAll is LegalChecks with every non-promotion.
	LegalChecksAll
)

// A mode's high byte is its destination plus one, or 0.
const destinationShift = 8

const (
	boardStages = board.PieceStage | board.KingStage
	candidates  = board.AllStages | board.Captures | board.Quiets
)

// kinds has one entry for each pair of modes.
var kinds = [...]struct {
	name    string
	request board.Request
}{
	Legal / 2:          {"legal", board.LegalMoves},
	NonEvasions / 2:    {"non-evasions", candidates},
	Evasions / 2:       {"evasions", candidates | board.Evasions | board.InCheck},
	Captures / 2:       {"captures", boardStages | board.Captures},
	Quiets / 2:         {"quiets", board.AllStages | board.Quiets},
	CapturePlusPro / 2: {"capture-plus-pro", boardStages | board.Captures | board.SwapPawnZone},
	QuietsProMinus / 2: {"quiets-pro-minus", board.AllStages | board.Quiets | board.SwapPawnZone},
	Checks / 2:         {"checks", candidates | board.Checks},
	QuietChecks / 2:    {"quiet-checks", board.AllStages | board.Quiets | board.Checks},
	Recaptures / 2:     {"recaptures", boardStages | board.Captures | board.Quiets},
	LegalEvasions / 2:  {"legal-evasions", board.LegalMoves | board.InCheck},
	LegalChecks / 2:    {"legal-checks", board.LegalMoves | board.Checks},
}

// Modes returns all the modes, none of them narrowed.
func Modes() []Mode {
	modes := make([]Mode, 2*len(kinds))
	for i := range modes {
		modes[i] = Mode(i)
	}
	return modes
}

// ParseMode reads what [Mode.String] writes.
func ParseMode(s string) (Mode, error) {
	name, to, narrowed := strings.Cut(s, ":")
	for _, m := range Modes() {
		if m.String() != name {
			continue
		}
		if !narrowed {
			return m, nil
		}
		sq, err := shogi.ParseSquare(to)
		if err != nil {
			return 0, err
		}
		return m.To(sq), nil
	}
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.name
	}
	return 0, fmt.Errorf("invalid mode %.32q: want one of %s, with or without -all", s, strings.Join(names, ", "))
}

// To narrows m to the moves that end on sq, in place of any earlier square.
// NoSquare lifts the narrowing; any other square off the board selects nothing.
func (m Mode) To(sq shogi.Square) Mode { return m&0xff | Mode(uint8(sq+1))<<destinationShift }

// String is a name such as "legal-all", or "captures:5e" for a narrowed mode.
func (m Mode) String() string {
	kind := int(m & 0xff / 2)
	if kind >= len(kinds) {
		return fmt.Sprintf("Mode(%d)", uint16(m))
	}
	name := kinds[kind].name
	if m&1 != 0 {
		name += "-all"
	}
	if to := m >> destinationShift; to != 0 {
		name += ":" + shogi.Square(to-1).String()
	}
	return name
}

// otherMode stands in requests for every value past the plain modes, such as a narrowed one.
const otherMode = Mode(2 * len(kinds))

// requests has the modes that need no look at the position, and 0 for the others.
var requests = func() (table [otherMode + 1]board.Request) {
	for m := range table {
		if m/2 != int(Recaptures/2) {
			table[m] = Mode(m).otherRequest(nil)
		}
	}
	return table
}()

// request translates m for the kernels. It is 0 if m selects nothing.
func (m Mode) request(pos *position.Position) board.Request {
	if r := requests[min(m, otherMode)]; r != 0 {
		return r
	}
	return m.otherRequest(pos)
}

func (m Mode) otherRequest(pos *position.Position) board.Request {
	kind := m & 0xff / 2
	if int(kind) >= len(kinds) {
		return 0
	}
	r := kinds[kind].request | board.Request(m&1)*board.Unpromoted
	if to := uint(m >> destinationShift); to != 0 {
		return r.To(min(to-1, board.Nowhere))
	}
	if kind != Recaptures/2 {
		return r
	}
	if last := pos.LastMove(); !last.IsSpecial() {
		return r.To(uint(last.To()))
	}
	return 0
}
