package book

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

func build(t testing.TB, builder Builder, games []string) string {
	t.Helper()
	for _, text := range games {
		require.NoError(t, builder.Add(game.New(parse(t, text))))
	}
	var content strings.Builder
	require.NoError(t, builder.Write(&content))
	return content.String()
}

func saved(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "book.db")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func openText(t testing.TB, content string) *Book {
	t.Helper()
	b, err := Open(t.Context(), saved(t, content))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, b.Close()) })
	return b
}

func TestTheSearchOnDiskFindsWhatTheIndexDoes(t *testing.T) {
	games := cases.Lines("games.usi")[:12]
	if testing.Short() {
		games = games[:2]
	}
	plain := build(t, Builder{}, games[1:]) // the first game soon leaves the book
	indexed := read(t, plain)
	long := "\n#" + strings.Repeat("sfen ", entrySize) + "\nsfen"
	for _, content := range []string{
		plain, strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"),
		strings.TrimSpace(plain), strings.Replace(plain, "\nsfen", long, 50),
	} {
		b := searched(content)
		for i, text := range games {
			for pos := parse(t, text); pos.Ply() > 0; {
				played := pos.LastMove().Move()
				pos.Undo()
				got := lookUp(t, b, pos)
				require.Equal(t, lookUp(t, indexed, pos), got, pos)
				if i > 0 {
					require.Contains(t, got, played.String(), pos)
					require.NotEqual(t, "[]", lookUp(t, b, pos.FlipSide()), pos)
				}
			}
		}
	}
}

func TestOpenTellsASortedBookFromAnother(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a book of megabytes")
	}
	sorted := build(t, Builder{}, cases.Lines("games.usi"))
	require.Greater(t, len(sorted), smallBook)
	assert.Nil(t, openText(t, "\ufeff"+sorted).index)

	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sorted[:strings.LastIndex(sorted[:smallBook*2/3], "sfen")] + start + "7g7f\n")
	require.NoError(t, err)
	require.Greater(t, len(wide), smallBook)
	assert.Contains(t, lookUp(t, openText(t, wide), position.Start()), "7g7f")

	const kings = "4k4/9/9/9/9/9/9/9/4K4 b - 1"
	middle := len(sorted)/2 + strings.Index(sorted[len(sorted)/2:], "sfen")
	for _, at := range []int{middle, len(sorted)} {
		b := openText(t, sorted[:at]+"sfen "+kings+"\n5i5h\n"+sorted[at:])
		assert.Contains(t, lookUp(t, b, parse(t, kings)), "5i5h")
	}
	assert.Contains(t, lookUp(t, openText(t, strings.ReplaceAll(sorted, " b ", "  b ")), position.Start()), "7g7f")

	entries := strings.Split(sorted, "sfen")[1:]
	slices.Reverse(entries)
	vouched, err := OpenSorted(t.Context(), saved(t, "sfen"+strings.Join(entries, "sfen")))
	require.NoError(t, err)
	defer vouched.Close() //nolint:errcheck // only read
	_, err = vouched.Lookup(position.Start())
	assert.ErrorContains(t, err, "out of order")
}

func TestEveryLineOfABookDecidesWhetherItIsSorted(t *testing.T) {
	isSorted := func(content string) bool {
		sorted, err := searched(content).text.isSorted(t.Context())
		require.NoError(t, err)
		return sorted
	}
	const first, kings = "sfen 3k5/9/9/9/9/9/9/9/4K4 b - 1\n5i5h\n", "sfen 4k4/9/9/9/9/9/9/9/4K4 "
	for _, line := range []string{kings + "b Pp 1", kings + "w R2G10Pb2p", " " + kings + "b - 12 # why", "// a", "", "resign", " P*5e"} {
		assert.True(t, isSorted(first+line+"\n"+start), line)
	}
	for _, line := range []string{
		kings + "b pP 1", kings + "b PP 1", kings + "b 1P 1", kings + "b 02P 1", kings + "b P2 1", kings + "b", kings + "x - 1",
		kings + "b - 1 moves 5i5h", kings + " b - 1", "position " + kings + "b - 1", kings[5:] + "b - 1",
		"sfen 4k4/45/9/9/9/9/9/9/4K4 b - 1", "sfen 4k3/9/9/9/9/9/9/9/4K4 b - 1", "sfen 4k4/9/9/9/9/9/9/9/4K4? b - 1",
		"sfen 2k6/9/9/9/9/9/9/9/4K4 b - 1", "sfen r3k4/9/9/9/9/9/9/9/4K4 b - 1",
	} {
		assert.False(t, isSorted(first+line+"\n"+start), line)
	}
	assert.False(t, isSorted("7g7f\n"+start))
	assert.False(t, isSorted(start+strings.Repeat("7g7f none 0 0 1\r\n", passSize/8)+first), "moves that outlast a read")
	for _, sfen := range cases.Lines("stress.sfen") {
		key, ok := canonicalKey("sfen " + sfen)
		require.True(t, ok, sfen)
		require.Equal(t, keyOf(parse(t, sfen)), key)
	}
}

func TestAnAnalystsScoreOfAMoveIsThatAfterIt(t *testing.T) {
	g := game.New(parse(t, "moves 7g7f 3c3d 7i6h"))
	g.Last().End(game.Outcome{})
	values := []int{40, 50, 60, -2500} // of the four positions
	for n := range g.All() {
		n.Score, n.HasScore, n.Analysed, values = values[0], true, true, values[1:]
	}
	var builder Builder
	var content strings.Builder
	require.NoError(t, builder.Add(g))
	require.NoError(t, builder.Write(&content))
	for _, want := range []string{"7g7f 3c3d 50 ", "3c3d 7i6h -60 ", "7i6h none -2500 "} {
		assert.Contains(t, content.String(), want)
	}
}

// vast is a sorted book of 6 GiB that exists only as it is read. Each entry has
// the same length and a number for its key, but for the start position at the end.
type vast struct{ read *int }

const (
	vastEntry   = len("sfen 0000000000 b - 1\n7g7f none 0 0 1\n")
	vastEntries = 6 << 30 / int64(vastEntry)
	vastEnd     = start + "2g2f\n"
)

func (v vast) ReadAt(b []byte, offset int64) (int, error) {
	var content []byte
	skip := int(offset % int64(vastEntry))
	i := offset / int64(vastEntry)
	for ; i < vastEntries && len(content) < skip+len(b); i++ {
		content = fmt.Appendf(content, "sfen %010d b - 1\n7g7f none 0 0 1\n", i)
	}
	if i >= vastEntries {
		content, skip = append(content, vastEnd...), skip+int(i-vastEntries)*vastEntry
	}
	*v.read += len(b)
	if n := copy(b, content[skip:]); n < len(b) {
		return n, io.EOF
	}
	return len(b), nil
}

func TestALookupInGigabytesReadsKilobytes(t *testing.T) {
	var bytesRead int
	b := &Book{text: text{vast{&bytesRead}, vastEntries*int64(vastEntry) + int64(len(vastEnd))}}
	assert.Equal(t, "[2g2f none none none none]", lookUp(t, b, position.Start()))
	assert.Less(t, bytesRead, 32<<10)
	entries, err := b.text.search("0150000000 b -")
	require.NoError(t, err)
	assert.Equal(t, []entry{{150_000_000 * int64(vastEntry), 1}}, entries)
}

func TestBuilder(t *testing.T) {
	games := cases.Lines("games.usi")[:10]
	forward := build(t, Builder{Plies: 20}, games)
	slices.Reverse(games)
	assert.Equal(t, forward, build(t, Builder{Plies: 20}, games))

	builder := Builder{MinCount: 2}
	for text, score := range map[string]int{"7g7f 3c3d": 10, "7g7f 3c3d 2g2f": 30, "7g7f 8c8d": 500, "7g7f": 0, "1g1f": 0} {
		g := game.New(parse(t, "moves "+text))
		for ply, node := range g.MainLine() {
			node.Score, node.HasScore = score, ply == 1
		}
		require.NoError(t, builder.Add(g))
	}
	broken := game.New(parse(t, "moves 7g7f"))
	broken.Last().Add(shogi.NewDrop(shogi.Rook, 40))
	require.Error(t, builder.Add(broken))
	require.Error(t, builder.Add(nil))
	var content strings.Builder
	require.NoError(t, builder.Write(&content))
	assert.Equal(t, header+"\nsfen "+parse(t, "moves 7g7f").SFEN()+"\n3c3d 2g2f -20 none 2\n"+start+"7g7f 3c3d none none 4\n", content.String())
}

// BenchmarkLookup searches a book on disk: the one that IDATEN_BOOK names, or
// else one made from the test games.
func BenchmarkLookup(b *testing.B) {
	games := cases.Lines("games.usi")
	book := openText(b, build(b, Builder{}, games))
	if path := os.Getenv("IDATEN_BOOK"); path != "" {
		var err error
		book, err = Open(b.Context(), path)
		require.NoError(b, err)
		defer book.Close() //nolint:errcheck // only read
	}
	var hits, misses []*position.Position
	for _, text := range games {
		pos := parse(b, text)
		pos.Undo()
		hits, misses = append(hits, pos), append(misses, pos.MirrorFile())
	}
	for name, positions := range map[string][]*position.Position{"hit": hits, "miss": misses} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := book.Lookup(positions[i%len(positions)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkOpen checks a book on disk: the one that IDATEN_BOOK names, or else one
// made from the test games.
func BenchmarkOpen(b *testing.B) {
	path := cmp.Or(os.Getenv("IDATEN_BOOK"), saved(b, build(b, Builder{}, cases.Lines("games.usi"))))
	for b.Loop() {
		book, err := Open(b.Context(), path)
		require.NoError(b, err)
		require.Nil(b, book.index)
		b.SetBytes(book.text.size)
		require.NoError(b, book.Close())
	}
}
