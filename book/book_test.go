package book

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/position"
)

const start = "sfen " + corpus.Start + "\n"

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

func read(t testing.TB, content string) *Book {
	t.Helper()
	b, err := Read(t.Context(), strings.NewReader(content))
	require.NoError(t, err)
	return b
}

// searched treats content as Open treats a large, sorted file.
func searched(content string) *Book {
	return &Book{text: text{strings.NewReader(content), int64(len(content))}}
}

func lookUp(t testing.TB, b *Book, pos *position.Position) string {
	t.Helper()
	moves, err := b.Lookup(pos)
	require.NoError(t, err)
	return fmt.Sprint(moves)
}

func TestBooksThatOthersGotWrong(t *testing.T) {
	for _, c := range []struct{ file, position, want string }{
		{"bom-crlf", "startpos", "[2g2f 8c8d 40 20 3]"},
		{"none-fields", "startpos", "[7g7f none none none 5]"},
		{"flipped", strings.Replace(corpus.Start, " b ", " w ", 1), "[8c8d none 40 20 1]"},
		{"small-sorted", "moves 2g2f", "[8c8d none -40 20 1]"},
		{"small-sorted", "startpos", "[2g2f none 40 20 1]"},
		{"small-sorted", "moves 6i7h", "[3c3d none -30 20 1]"},
		{"small-sorted", "moves 7g7f", "[]"},
	} {
		b, err := Open(t.Context(), "testdata/"+c.file+".db")
		require.NoError(t, err)
		assert.Equal(t, c.want, lookUp(t, b, parse(t, c.position)), c)
		assert.Equal(t, c.want, lookUp(t, &Book{text: b.text}, parse(t, c.position)), c)
		assert.NoError(t, b.Close())
	}
}

func TestTheCheckThatLosesByRepetitionIsLeftOut(t *testing.T) {
	const root, cycle = "7k1/9/9/9/9/9/9/9/K6R1 w - 1", "2a1a 2i1i 1a2a 1i2i "
	b := read(t, "sfen 7k1/9/9/9/9/9/9/9/K7R b - 1\n1i2i\n9i9h\n")
	third, fourth := parse(t, root+" moves "+strings.Repeat(cycle, 2)), parse(t, root+" moves "+strings.Repeat(cycle, 3))
	third.Undo()
	fourth.Undo()
	assert.Equal(t, "[1i2i none none none none 9i9h none none none none]", lookUp(t, b, third))
	assert.Equal(t, "[9i9h none none none none]", lookUp(t, b, fourth))
}

func TestMoveLines(t *testing.T) {
	for lines, want := range map[string]string{
		"7g7f":                               "7g7f none none none none",
		"7g7f None -5":                       "7g7f none -5 none none",
		"7g7f 3c3d   5":                      "7g7f 3c3d none none 5",
		"7g7f 3c3d  9 ":                      "7g7f 3c3d none 9 none",
		"  7g7f\t3c3d  +1  2  3 ":            "7g7f 3c3d 1 2 3",
		"7g7f 3c3d 1 2 3 a remark":           "7g7f 3c3d 1 2 3",
		"// a\n\n# \x92\xe8\n7g7f 3c3d #b c": "7g7f 3c3d none none none",
		"7g7f none 1\r7g7f none 2\r":         "7g7f none 1 none none",
		// Never an illegal move or reply.
		"7g7e\nP*5e\n3c3d\nresign\nnone\nnull\n7g7f+\n7g7f 7f7e": "7g7f none none none none",
		"7g7f resign": "7g7f none none none none",
	} {
		assert.Equal(t, "["+want+"]", lookUp(t, read(t, start+lines), position.Start()), lines)
		assert.Equal(t, "["+want+"]", lookUp(t, searched(start+lines), position.Start()), lines)
	}
	const dropMates = "8k/9/7+R1/9/9/9/9/9/K8 b P 1"
	assert.Equal(t, "[]", lookUp(t, read(t, "sfen "+dropMates+"\nP*1b"), parse(t, dropMates)))
}

func TestMoveNumbers(t *testing.T) {
	key := keyOf(position.Start())
	content := fmt.Sprintf("sfen %[1]s 13\n1g1f\nsfen %[1]s 5\n2g2f\nsfen %[1]s 5\n3g3f\nsfen %[1]s 9\n4g4f\n", key)
	for _, b := range []*Book{read(t, content), searched(content)} {
		assert.Regexp(t, `^\[2g2f .* 3g3f [a-z ]*\]`, lookUp(t, b, position.Start()))
		assert.Regexp(t, `^\[1g1f [a-z ]*\]`, lookUp(t, b, parse(t, key+" 13")))
		assert.Regexp(t, `^\[4g4f [a-z ]*\]`, lookUp(t, b, parse(t, key+" 9")))
	}
	const noNumber = "4k4/9/9/9/9/9/9/9/4K4 b 2P"
	assert.Contains(t, lookUp(t, searched("sfen "+noNumber+"\nP*5e"), parse(t, noNumber)), "P*5e")
}

func TestOtherSpellingsOfASmallBook(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("sfen 4k4/9/9/9/9/9/9/9/4K4  b pPGP\r\nG*5e\r\n")
	require.NoError(t, err)
	assert.Contains(t, lookUp(t, read(t, wide), parse(t, "4k4/9/9/9/9/9/9/9/4K4 b G2Pp 7")), "G*5e")
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for content, message := range map[string]string{
		"\n":                                    "an empty file",
		"#x\r\n\r\n7g7f none":                   "line 3: not a book",
		start + "7g7f\nsfen 9/9 b - 1":          "line 3: ",
		start + "7g7f 40 20":                    `line 2: invalid move "40"`,
		start + "7g7f none 0.5":                 `line 2: invalid score "0.5"`,
		start + "7g7f none 1 deep":              `line 2: invalid depth "deep"`,
		start + "7g7f none 1 1 -1":              `line 2: invalid count "-1"`,
		"sfen startpos moves 7g7f":              "line 1: a book's position is an SFEN",
		"#\n" + strings.Repeat("\x00", 1<<20+1): "the line at byte 2 is longer than 1 MiB",
	} {
		_, err := Read(t.Context(), strings.NewReader(content))
		assert.ErrorContains(t, err, message)
	}
	_, err := searched(start + "7g7").Lookup(position.Start())
	assert.ErrorContains(t, err, fmt.Sprint("the line at byte ", len(start), ": invalid move"))

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Open(ctx, "testdata/flipped.db")
	assert.ErrorIs(t, err, context.Canceled)
}

func TestEmptyBooks(t *testing.T) {
	for _, b := range []*Book{nil, {}, read(t, header), searched("")} {
		assert.Equal(t, "[]", lookUp(t, b, position.Start()))
		assert.Equal(t, "[]", lookUp(t, b, nil))
		assert.NoError(t, b.Close())
	}
}

func TestChoosing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	shares := func(lines string, choose func([]Move) (Move, bool)) []float64 {
		var moves []Move
		for line := range strings.SplitSeq(lines, ",") {
			m, err := parseMove("none none " + line)
			require.NoError(t, err)
			m.Move = shogi.Move(len(moves))
			moves = append(moves, m)
		}
		const draws = 2000
		result := make([]float64, len(moves))
		for range draws {
			m, _ := choose(moves)
			result[m.Move] += 1.0 / draws
		}
		return result
	}
	within := func(margin int) func([]Move) (Move, bool) {
		return func(moves []Move) (Move, bool) { return ByScore(moves, margin, random) }
	}
	byCount := func(moves []Move) (Move, bool) { return ByCount(moves, random) }
	assert.InDeltaSlice(t, []float64{0, 0, 1}, shares("-9,none,-8", within(0)), 1e-9)
	assert.InDeltaSlice(t, []float64{0.5, 0, 0.5}, shares("10,9,40", within(30)), 0.04)
	assert.InDeltaSlice(t, []float64{0.5, 0.5}, shares("none,none", within(0)), 0.04)
	assert.InDeltaSlice(t, []float64{0.6, 0, 0.2, 0.2}, shares("0 0 3,0 0 0,0 0 1,0", byCount), 0.04)
	assert.InDeltaSlice(t, []float64{0.5, 0.5}, shares("0 0 0,0 0 0", byCount), 0.04)
	_, ok := ByCount(nil, nil)
	assert.False(t, ok)
}

func FuzzLookup(f *testing.F) {
	f.Add(header + "\r\n" + start + "7g7f 3c3d  1 2 #x\n2g2f\rsfen")
	f.Fuzz(func(t *testing.T, content string) {
		indexed, _ := Read(t.Context(), strings.NewReader(content))
		for _, b := range []*Book{indexed, searched(content)} {
			moves, _ := b.Lookup(position.Start())
			for _, m := range moves {
				require.True(t, position.Start().IsLegal(m.Move))
			}
		}
	})
}
