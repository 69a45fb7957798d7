package kifu

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

// csaKeys pairs CSA's keys with KIF's. Any other is the same in both.
var csaKeys = []struct{ csa, kif string }{
	{"EVENT", game.HeaderEvent}, {"SITE", game.HeaderSite},
	{"START_TIME", game.HeaderStartTime}, {"END_TIME", game.HeaderEndTime},
	{"TIME_LIMIT", game.HeaderTimeLimit}, {"TIME", game.HeaderTimeLimit},
	{"TIME+", "先手持ち時間"}, {"TIME-", "後手持ち時間"},
	{"OPENING", game.HeaderOpening}, {"MAX_MOVES", game.HeaderMaxMoves},
	{"JISHOGI", "持将棋"}, {"NOTE", game.HeaderNote},
}

// csaParser reads one game of CSA.
type csaParser struct {
	*builder
	setup     position.Setup
	setupLine int  // the first that places a piece, or 0
	ranks     uint // a bit for each that has been given
	inMoves   bool
}

func readCSA(b *builder) {
	p := csaParser{builder: b}
	for ; ; p.plainMoves() {
		text, ok := b.in.next()
		if !ok {
			break
		}
		if text = skipSpace(text); text != "" && text[0] == '\'' {
			p.remark(text[1:])
			continue
		}
		if text = trim(text); text == "" || text == "/" && b.firstLine == 0 {
			continue
		} else if text == "/" {
			break
		}
		if p.inMoves && startsCSAGame(text) { // files that were joined without a /
			b.in.unread(text)
			break
		}
		b.begin()
		p.line(text)
	}
	if b.looksLikeGame = p.inMoves; b.firstLine == 0 {
		b.err = nil // remarks alone are no game, sound or not
		return
	}
	if !p.inMoves && p.setupLine == 0 {
		b.fail(errors.New("the game has no position and no moves"))
	}
	if !p.inMoves {
		b.fail(errors.New("the side to move is missing: want + or - after the position"))
	}
	b.finishLine()
}

// time reads the seconds that the last move took, and reports whether it could.
func (p *csaParser) time(text string) bool {
	seconds, rest, ok := cutNumber(text)
	fraction, rest := cutFraction(rest)
	if ok = ok && rest == "" && seconds <= maxSeconds; ok && p.length() > 0 {
		p.last().Time, p.last().HasTime = time.Duration(seconds)*time.Second+fraction, true
	}
	return ok
}

func startsCSAGame(text string) bool {
	return text[0] > '9' && slices.ContainsFunc([]string{"V1", "V2", "V3", "N+", "N-", "PI", "P1"},
		func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// line reads statements, which commas separate unless they hold free text.
func (p *csaParser) line(text string) {
	for annotated := false; text != ""; {
		switch {
		case strings.HasPrefix(text, "To_Move:"), strings.HasPrefix(text, "I+"), strings.HasPrefix(text, "I-"):
			return // what a server tells the players: the turn again, and Shogi Club 24's accounts
		case text[0] == '\'':
			p.remark(text[1:])
			return
		case text[0] == '$':
			p.keyed(text)
			return
		case strings.HasPrefix(text, "N+"), strings.HasPrefix(text, "N-"):
			c, _ := colorOfSign(text[1])
			p.name(c, strings.TrimSpace(text[2:]))
			return
		}
		statement, rest, _ := strings.Cut(text, ",")
		statement = strings.TrimSpace(statement)
		annotated = annotated || p.winRate(statement)
		if statement != "" && (!annotated || strings.IndexByte("+-T%", statement[0]) >= 0) {
			p.statement(statement)
		}
		text = skipSpace(rest)
	}
}

// winRate reads AobaZero's "v=0.545", the chance of the player who has just moved,
// and reports whether it could. The rest of that line is the search's other figures.
func (p *csaParser) winRate(text string) bool {
	number, found := strings.CutPrefix(text, "v=")
	if !found {
		return false
	}
	number, _, _ = strings.Cut(number, ",")
	rate, err := strconv.ParseFloat(trim(number), 64)
	ok := err == nil && rate >= 0 && rate <= 1
	if n := p.last(); ok && n.IsPlayed() && !n.HasScore {
		n.Score, n.HasScore = forBlack(scoreOfWinRate(rate), p.pos.Turn().Opponent()), true
	}
	return ok
}

func colorOfSign(sign byte) (shogi.Color, bool) {
	if sign == '-' {
		return shogi.White, true
	}
	return shogi.Black, sign == '+'
}

func (p *csaParser) statement(text string) {
	switch text[0] {
	case '+', '-':
		c, _ := colorOfSign(text[0])
		if len(text) == 1 && !p.inMoves {
			p.open(c)
		} else if w, ok := parseCSAMove(text); ok {
			p.open(c)
			p.move(w, text)
		} else {
			p.inMoves = true
			p.reject(text, "a move such as +7776FU")
		}
	case 'T':
		if !p.time(text[1:]) {
			p.reject(text, "a time such as T12")
		}
	case '%':
		p.open(shogi.Black)
		if v, ok := lookUp(text[1:], csaWords); ok {
			p.end(v)
		} else {
			p.reject(text, "an ending such as %TORYO")
		}
	case '#': // a server's verdict
		if v, ok := lookUp(text[1:], csaWords, serverWords); !ok {
			p.reject(text, "a line of CSA")
		} else if p.end(v); v.ending == game.UnknownEnding {
			p.summarize(v)
		}
	case 'P':
		if p.inMoves {
			p.failf("%.40q comes after the side to move", text)
		}
		p.fail(p.place(text))
	default:
		if _, _, ok := cutNumber(text[1:]); text[0] != 'V' || !ok {
			p.reject(text, "a line of CSA")
		}
	}
}

// open sets the start position, if that is still to do.
func (p *csaParser) open(turn shogi.Color) {
	if p.inMoves {
		return
	}
	if p.inMoves = true; p.err != nil {
		return
	}
	if p.setupLine == 0 {
		p.setup.Squares = evenGame.Squares
	}
	p.setup.Turn, p.setup.MoveNumber = turn, 1
	if p.ranks != 0 && p.ranks != 1<<9-1 {
		p.fail(errors.New("the position lacks some of the ranks P1 to P9"))
	}
	if p.start(&p.setup); p.err != nil && p.setupLine != 0 {
		p.err.Line = p.setupLine
	}
}

// keyed reads "$KEY:value".
func (p *csaParser) keyed(text string) {
	key, value, ok := strings.Cut(text[1:], ":")
	if !ok {
		p.reject(text, "a header such as $EVENT:name")
		return
	}
	for _, pair := range csaKeys {
		if key == pair.csa {
			key = pair.kif
		}
	}
	p.header(key, unescape(key, strings.TrimSpace(value)))
}

// remark reads what follows a quote. CSA lets programs skip all but those that
// start with *, and floodgate keeps some facts among the others.
func (p *csaParser) remark(text string) {
	if comment, ok := strings.CutPrefix(text, "*"); ok {
		p.comment(comment)
		return
	}
	if p.winRate(text) {
		return
	}
	if move, ok := strings.CutPrefix(trim(text), "ILLEGAL_MOVE("); ok {
		p.refusedMove(strings.TrimSuffix(move, ")"))
		return
	}
	key, value, _ := strings.Cut(trim(text), ":")
	switch key {
	case "black_rate", "white_rate": // name+id:rating
		c, _ := shogi.ParseColor(strings.TrimSuffix(key, "_rate")) // it is one of the two
		p.game.Players[c].Rating = parseRating(value[strings.LastIndexByte(value, ':')+1:])
	case "Max_Moves":
		p.header(game.HeaderMaxMoves, value)
	case "$END_TIME":
		p.header(game.HeaderEndTime, value)
	case "summary": // reason:Black's name and result:White's name and result
		reason, _, _ := strings.Cut(value, ":")
		ending, known := floodgateEndings[reason]
		if !known {
			ending, _ = game.ParseEnding(reason) // unknown if it is not ours either
		}
		winner := map[string]victor{"lose": blackWins, "win": whiteWins, "draw": drawn}[value[strings.LastIndexByte(value, ' ')+1:]]
		p.summarize(verdict{ending: ending, winner: winner})
	}
}

// refusedMove keeps the foul that floodgate gives in a remark, if it is a move at all.
func (p *csaParser) refusedMove(text string) {
	w, ok := parseCSAMove(text)
	if p.foul.cause != nil { // the move has had a line of its own too
		p.end(verdict{ending: game.Foul})
	}
	if !ok || !p.ready() || p.hasEnded() {
		return
	}
	if m, err := w.resolve(&p.pos); m.IsValid() && (err != nil || !p.pos.IsLegal(m)) {
		p.move(w, text)
		p.end(verdict{ending: game.Foul})
	}
}

var floodgateEndings = map[string]game.Ending{
	"toryo": game.Resignation, "time up": game.Timeout, "kachi": game.Declaration, "illegal kachi": game.Declaration,
	"illegal move": game.Foul, "uchifuzume": game.Foul, "oute_kaihimore": game.Foul, "outori": game.Foul,
	"max_moves":  game.MoveLimit,
	"sennichite": game.Repetition, "oute_sennichite": game.PerpetualCheck, "abnormal": game.Interrupted,
}

// csaSquare reads the two digits with which text begins, or returns NoSquare.
func csaSquare(text string) shogi.Square { return shogi.NewSquare(int(text[0])-'1', int(text[1])-'1') }

// csaPiece returns NoPieceType for letters that name no piece.
func csaPiece(name string) shogi.PieceType {
	if len(name) != 2 || name[0]-'A' >= 26 || name[1]-'A' >= 26 {
		return shogi.NoPieceType
	}
	return csaPieces[name[0]-'A'][name[1]-'A']
}

var csaPieces = func() (table [26][26]shogi.PieceType) {
	for t := shogi.Pawn; t <= shogi.Dragon; t++ {
		table[glyph.CSA[t][0]-'A'][glyph.CSA[t][1]-'A'] = t
	}
	return table
}()

func parseCSAMove(text string) (w written, ok bool) {
	if len(text) != len("+7776FU") {
		return w, false
	}
	w = written{from: csaSquare(text[1:]), to: csaSquare(text[3:]), piece: csaPiece(text[5:]), landed: true, drop: text[1:3] == "00"}
	w.color, w.hasColor = colorOfSign(text[0])
	return w, w.hasColor && (w.drop || w.from != shogi.NoSquare) && w.to != shogi.NoSquare && w.piece != shogi.NoPieceType
}
