package kifu

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/diagram"
	"github.com/idaten-go/shogi/game"
)

// kifEncoder writes KIF and KI2.
type kifEncoder struct {
	*encoder
	eol    string
	onLine int // the moves on the present line of KI2
	width  int // of the last of them
}

// clocks is the time that each player has used.
type clocks [2]time.Duration

func (e *encoder) kif() error {
	k := kifEncoder{encoder: e, eol: "\n"}
	encoding := "UTF-8"
	if e.format.isShiftJIS() { // for programs that run on Windows
		k.eol, encoding = "\r\n", "Shift_JIS"
	}
	if !e.format.isKI2() {
		k.line("#KIF version=2.0 encoding=", encoding)
	} else if e.follows { // it parts two games, but some programs refuse it
		k.line("#KI2 version=2.0 encoding=", encoding)
	}
	for _, h := range e.japaneseHeaders() {
		text := h.Key + "：" + e.oneLine(h.Key, h.Value)
		if l := classify(text); l.kind == headerLine && l.key == h.Key && !strings.ContainsAny(h.Key, lineBreaks+"\uFEFF") {
			k.line(text)
		} else {
			e.drop(droppedHeaders) // its key would make it a line of another kind
		}
	}
	if e.preset >= 0 {
		k.line("手合割：", presets[e.preset].kif)
	}
	if !e.isWellKnown() {
		e.add(strings.ReplaceAll(diagram.BOD(e.pos), "\n", k.eol))
	}
	if !e.format.isKI2() {
		k.line("手数----指手---------消費時間--")
	}
	k.comments(k.commentsOf(&e.game.Root))
	if len(e.game.Root.Next) == 0 {
		return nil
	}
	return k.branch(e.game.Root.Next, 0, clocks{}, 0)
}

// line writes a line of its own.
func (k *kifEncoder) line(parts ...string) {
	k.endMoves()
	k.add(parts...)
	k.add(k.eol)
}

func (k *kifEncoder) endMoves() {
	if k.onLine > 0 {
		k.add(k.eol)
		k.onLine = 0
	}
}

func (k *kifEncoder) comments(lines []string) {
	for _, text := range lines {
		k.line("*", text)
	}
}

// branch writes the line that starts with choices[i], and then the variations
// within it. They go from the last to the first, because a reader attaches each
// to the line that it has just read.
func (k *kifEncoder) branch(choices []*game.Node, i int, used clocks, depth int) error {
	if depth > MaxDepth {
		return errTooDeep
	}
	type fork struct {
		choices []*game.Node
		ply     int
		used    clocks
	}
	var forks []fork
	for fouled := false; len(choices) > 0; i = 0 {
		if i == 0 && len(choices) > 1 {
			forks = append(forks, fork{choices, k.pos.Ply(), used})
		}
		n := choices[i]
		if err := k.check(n); err != nil {
			return err
		}
		k.node(n, fouled, i+1 < len(choices), &used)
		if choices, fouled = k.following(n), n.Foul; n.IsPlayed() {
			k.pos.Do(n.Move)
		}
	}
	k.endMoves()
	for _, f := range slices.Backward(forks) {
		for i := 1; i < len(f.choices); i++ {
			for k.pos.Ply() > f.ply {
				k.pos.Undo()
			}
			k.line(k.eol, "変化：", strconv.Itoa(f.ply+1), "手")
			if err := k.branch(f.choices, i, f.used, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

// node writes a move or an end. After a foul, the turn and the count of moves are
// as if the foul had been played.
func (k *kifEncoder) node(n *game.Node, fouled, hasVariation bool, used *clocks) {
	number, mover := k.pos.Ply()+1, k.pos.Turn()
	var text, summary string
	switch {
	case fouled:
		number, mover = number+1, mover.Opponent()
		text, summary = "反則勝ち", k.sides()[mover]+"の反則勝ち"
	case n.Move == shogi.EndMove:
		var word endWord
		word, summary = k.ending(n)
		text, n = word.word, k.withoutNote(n, word)
	case k.format.isKI2():
		text = k.ki2Text(n)
	default:
		text = string(appendKIFMove(nil, k.pos, n.Move))
	}
	// Some programs refuse a summary that is unusual, or has a comment after it. They
	// skip one that is behind a #.
	isUsual := summary != "" && usualSummary.MatchString(summary)
	if summary != "" {
		summary = fmt.Sprintf("まで%d手で%s", number-1, summary)
	}
	comments := k.commentsOf(n)
	switch {
	case !k.format.isKI2():
		k.numbered(number, text, n, &used[mover], hasVariation)
	case summary == "":
		k.marked(text)
	case len(comments) > 0 || !isUsual: // it stands for KIF's numbered end
		k.line("#", summary)
	}
	if k.comments(comments); isUsual {
		k.line(summary)
	} else if summary != "" && !k.format.isKI2() {
		k.line("#", summary)
	}
	if n.HasTime && k.format.isKI2() {
		k.drop(droppedTimes)
	}
}

// ki2Text gives a foul in KIF's form if KI2's would be read as another move.
func (k *kifEncoder) ki2Text(n *game.Node) string {
	text := string(appendKI2Move(nil, k.pos, n.Move))
	if n.Foul {
		if m, _ := parseMove(k.pos, text, KI2); m != n.Move {
			return marks[k.pos.Turn()] + string(appendKIFMove(nil, k.pos, n.Move))
		}
	}
	return text
}

// pad adds spaces after text of that width, in columns, to fill a field.
func (k *kifEncoder) pad(width, field int) { k.add(strings.Repeat(" ", max(field-width, 1))) }

// columns counts two for each character of a move that is not ASCII, and so has three bytes.
func columns(text string) int { return (len(text) + utf8.RuneCountInString(text)) / 2 }

func (k *kifEncoder) numbered(number int, text string, n *game.Node, used *time.Duration, hasVariation bool) {
	k.text = fmt.Appendf(k.text, "%4d %s", number, text)
	if n.HasTime {
		spent := k.spent(n, time.Second)
		*used = min(*used+spent, maxSeconds*time.Second)
		now, total := int(spent/time.Second), int(*used/time.Second)
		k.pad(columns(text), 13)
		k.text = fmt.Appendf(k.text, "(%2d:%02d/%02d:%02d:%02d)", now/60, now%60, total/3600, total/60%60, total%60)
	} else if hasVariation {
		k.pad(columns(text), 13)
	}
	if hasVariation {
		k.add("+")
	}
	k.add(k.eol)
}

func (k *kifEncoder) marked(text string) {
	const movesALine = 6
	if k.onLine == movesALine {
		k.endMoves()
	} else if k.onLine > 0 {
		k.pad(k.width, 12)
	}
	k.add(text)
	k.onLine, k.width = k.onLine+1, columns(text)
}

// ending returns the word for KIF's last numbered line, and the summary that
// follows まで. The summary is free text, so it can say what no word does.
func (k *kifEncoder) ending(end *game.Node) (word endWord, summary string) {
	o := end.Outcome
	word, read := wordFor(end, k.pos, kifWords)
	summary = word.word
	if o.Winner == game.BlackWins || o.Winner == game.WhiteWins {
		summary = k.winSummary(o)
	} else if phrase := drawSummaries[o.Ending]; o.Winner == game.Draw && phrase != "" {
		summary = phrase
	}
	v, _ := parseSummary(summary) // every summary here is one
	if read = v.refine(read, k.pos); k.format.isKI2() {
		read = v.orResignation().outcome(k.pos)
	}
	if read != o {
		k.drop(droppedEndings)
	}
	return word, summary
}

var usualSummary = regexp.MustCompile(`^((時間切れにより)?.手の(勝ち|反則勝ち|反則負け)|中断|持将棋|千日手|詰み|不詰)$`)

var drawSummaries = map[game.Ending]string{
	game.UnknownEnding: "引き分け", game.MoveLimit: "最大手数", game.Declaration: "入玉宣言により引き分け",
}

func (k *kifEncoder) winSummary(o game.Outcome) string {
	winner := shogi.Color(o.Winner - game.BlackWins)
	name, moverWon := k.sides()[winner], winner == k.pos.Turn()
	switch o.Ending {
	case game.Mate:
		if !moverWon {
			return "詰み"
		}
	case game.Resignation:
		if moverWon {
			return "投了により" + name + "の勝ち"
		}
	case game.Timeout:
		return "時間切れにより" + name + "の勝ち"
	case game.Try:
		return "トライにより" + name + "の勝ち"
	case game.Interrupted:
		return "中断により" + name + "の勝ち"
	case game.Impasse:
		return "持将棋により" + name + "の勝ち"
	case game.Declaration:
		if moverWon {
			return name + "の入玉勝ち"
		}
		return "入玉宣言の不成立により" + name + "の勝ち"
	case game.Foul, game.PerpetualCheck:
		if moverWon {
			return name + "の反則勝ち"
		}
		return k.sides()[winner.Opponent()] + "の反則負け"
	case game.UnknownEnding:
		if moverWon {
			return "不戦勝"
		}
		return "不戦敗"
	}
	return name + "の勝ち"
}
