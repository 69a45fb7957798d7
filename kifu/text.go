package kifu

import (
	"math"
	"strings"
	"time"
	"unicode/utf8"
)

// skipSpace drops the spaces, narrow or wide, with which text begins.
func skipSpace(text string) string {
	for text != "" {
		switch c := text[0]; {
		case c == ' ' || c == '\t':
			text = text[1:]
		case c == "　"[0] && strings.HasPrefix(text, "　"):
			text = text[len("　"):]
		case c == "\u00a0"[0] && strings.HasPrefix(text, "\u00a0"): // what a web page makes of a space
			text = text[len("\u00a0"):]
		default:
			return text
		}
	}
	return text
}

// trim also drops the Ctrl-Z with which old programs end a file.
func trim(text string) string { return strings.TrimSpace(strings.TrimSuffix(text, "\x1a")) }

// cutRune returns the first character, which is utf8.RuneError if there is none.
func cutRune(text string) (rune, string) {
	r, size := utf8.DecodeRuneInString(text)
	return r, text[size:]
}

// cutNumber reads ASCII digits. A number too large for 32 bits is read as the largest.
func cutNumber(text string) (n int, rest string, ok bool) {
	var sum int64
	i := 0
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		sum = min(10*sum+int64(text[i]-'0'), math.MaxInt32)
	}
	return int(sum), text[i:], i > 0
}

// digit is the value of a narrow, wide or kanji digit from 1 to 9, or else 0.
func digit(r rune) int {
	switch {
	case '1' <= r && r <= '9':
		return int(r - '0')
	case '１' <= r && r <= '９':
		return int(r - '０')
	}
	for i, kanji := range [...]rune{'一', '二', '三', '四', '五', '六', '七', '八', '九'} {
		if r == kanji {
			return i + 1
		}
	}
	return 0
}

// lineBreaks is all that some program takes for the end of a line.
const lineBreaks = "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

func splitLines(text string) []string {
	if !strings.ContainsAny(text, lineBreaks) {
		return []string{text}
	}
	return strings.Split(strings.Map(func(r rune) rune {
		if strings.ContainsRune(lineBreaks, r) {
			return '\n'
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n")), "\n")
}

// cutTime reads "( 0:16/00:00:16)": the move's own time, then the player's total.
func cutTime(text string) (spent time.Duration, rest string, ok bool) {
	open, rest := cutRune(text)
	if open != '(' && open != '（' {
		return 0, text, false
	}
	var seconds int64
	for range 3 { // hours, minutes and seconds at most
		var n int
		if n, rest, ok = cutNumber(skipSpace(rest)); !ok {
			return 0, text, false
		}
		seconds = 60*seconds + int64(n)
		if rest, ok = strings.CutPrefix(rest, ":"); !ok {
			break
		}
	}
	fraction, rest := cutFraction(rest)
	for rest != "" && (rest[0]-'.' <= ':'-'.' || rest[0] == ' ') { // ., /, the digits and :
		rest = rest[1:]
	}
	if closing, rest := cutRune(rest); (closing == ')' || closing == '）') && seconds <= maxSeconds {
		return time.Duration(seconds)*time.Second + fraction, rest, true
	}
	return 0, text, false
}

// maxSeconds is the longest that a move may take: over thirty years.
const maxSeconds = 1_000_000_000

// cutFraction reads the ".25" after a number of seconds, if there is one.
func cutFraction(text string) (fraction time.Duration, rest string) {
	rest, ok := strings.CutPrefix(text, ".")
	for unit := time.Second / 10; ok && rest != "" && rest[0]-'0' <= 9; unit, rest = unit/10, rest[1:] {
		fraction += unit * time.Duration(rest[0]-'0')
	}
	return fraction, rest
}
