package board

// Request tells a kernel which moves to generate.
type Request uint32

// The stages, in the order in which they run. They keep their order when
// several are asked for, so asking one at a time gives the same list.
const (
	PieceStage Request = 1 << iota // board moves, except the king's
	KingStage
	DropStage

	// Captures and Quiets are the destinations of board moves.
	Captures
	Quiets
	// SwapPawnZone counts pawns' quiet moves into the zone with the captures.
	SwapPawnZone
	// Unpromoted keeps the non-promotions that are never better than promoting.
	Unpromoted
	// Legal keeps the mover's king safe.
	Legal
	// Evasions answers the checkers, and ignores pins and other attackers.
	Evasions
	// InCheck gives nothing unless the mover is in check. It goes with Legal or Evasions.
	InCheck
	// Checks gives only moves that check.
	Checks

	AllStages = PieceStage | KingStage | DropStage
	// LegalMoves and CaptureMoves each have a kernel of their own.
	CaptureMoves = PieceStage | KingStage | Captures
	LegalMoves   = AllStages | Captures | Quiets | Legal
)

// Anywhere is the destination of a request that is not narrowed, and Nowhere
// that of one narrowed to a square off the board. As indices of [Tables.Square]
// they give the whole board and nothing.
const (
	Anywhere = 127
	Nowhere  = 126
)

// DestinationShift is the bit at which a request's destination starts. It is
// stored XORed with Anywhere, so that a request that is not narrowed has zero there.
const DestinationShift = 16

// To narrows r, which is not yet narrowed, to one destination.
func (r Request) To(sq uint) Request { return r | Request(sq^Anywhere)<<DestinationShift }

// Destinations is where r's moves may end.
func (r Request) Destinations() Set { return T.Square[(r>>DestinationShift^Anywhere)&127] }

// LastIsPawnCheck is set in a kernel's count when its last move is a pawn drop
// that may be mate. That is rare enough to leave to [Board.PawnDropMates]. The
// generated kernels first rule out a king that can step away.
const LastIsPawnCheck = 1 << 20

// MaxMoves bounds any list, even after illegal moves. No move makes a piece,
// so a side has at most 81 squares for each of 7 types in hand (567) and on the
// board two rooks and two bishops of 32 moves, four lances of 16, four silvers
// of 10, 26 other pieces of 6, and a king of 8 (396).
const MaxMoves = 567 + 396

// Capacity leaves room for the widest store, a whole list of 96 drops, to
// start anywhere under the next power of two.
const Capacity = 1024 + 96
