package textio

import (
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

type item struct {
	Line
	err error
}

func collect(seq iter.Seq2[Line, error]) (items []item) {
	for line, err := range seq {
		items = append(items, item{line, err})
	}
	return items
}

func utf16(t *testing.T, order unicode.Endianness, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	const clean = "one\n\n# 注\n将棋 a#b # why\nlast\n"
	want := []item{{Line{1, "one"}, nil}, {Line{4, "将棋 a#b"}, nil}, {Line{5, "last"}, nil}}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"clean":        clean,
		"CRLF":         crlf,
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"mixed ends":   strings.Replace(clean, "\n", "\r\n", 1),
		"no last end":  strings.TrimSuffix(clean, "\n"),
		"padded":       " " + strings.ReplaceAll(clean, "\n", " \t\u00a0\n\u3000"),
		"mark":         "\ufeff" + clean,
		"joined files": strings.Replace(clean, "last", "\ufefflast", 1),
		"UTF-16LE":     utf16(t, unicode.LittleEndian, crlf),
		"UTF-16BE":     utf16(t, unicode.BigEndian, clean),
	} {
		assert.Equal(t, want, collect(Items(strings.NewReader(text))), name)
		assert.Equal(t, want, collect(Items(iotest.OneByteReader(strings.NewReader(text)))), name)
	}
	assert.Empty(t, collect(Items(strings.NewReader(""))))
}

func TestACommentInAnotherEncodingDoesNoHarm(t *testing.T) {
	const shiftJIS = "\x8f\xab\x8a\xfb"
	assert.Equal(t, []item{{Line{1, "a"}, nil}, {Line{2, "b"}, nil}}, collect(Items(strings.NewReader("a # "+shiftJIS+"\nb"))))
}

func TestTheLongestLine(t *testing.T) {
	longest := strings.Repeat("x", MaxLen)
	items := collect(Items(strings.NewReader(longest + "\r\n" + longest + "x\r\nnext\n" + longest + longest)))
	require.Len(t, items, 4)
	assert.Len(t, items[0].Text, MaxLen)
	assert.Equal(t, []item{{Line{Number: 2}, ErrTooLong}, {Line{3, "next"}, nil}, {Line{Number: 4}, ErrTooLong}}, items[1:])
}

// endless is a line with no end, which counts the bytes read of it.
type endless int

func (e *endless) Read(p []byte) (int, error) {
	clear(p)
	*e += endless(len(p))
	return len(p), nil
}

func TestAnEndlessLineIsRefusedAtOnceAndThenGivenUp(t *testing.T) {
	var read endless
	next, stop := iter.Pull2(Items(&read))
	defer stop()
	_, err, _ := next()
	require.ErrorIs(t, err, ErrTooLong)
	assert.Less(t, int(read), MaxLen+64<<10)
	if testing.Short() {
		return
	}
	line, err, _ := next()
	assert.Equal(t, 1, line.Number)
	require.ErrorIs(t, err, errEndless)
	_, _, more := next()
	assert.False(t, more)
}

func TestALineComesBeforeTheNextIsRead(t *testing.T) {
	r := io.MultiReader(strings.NewReader("first\nhalf a li"), iotest.ErrReader(assert.AnError))
	assert.Equal(t, []item{{Line{1, "first"}, nil}, {Line{Number: 2}, assert.AnError}}, collect(Items(r)))
}
