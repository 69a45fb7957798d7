package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

// selfPlay lets one test serve both formats.
type selfPlay struct {
	file   string
	header int
	// open returns a function that reads the next game and gives its bytes back.
	open func(io.Reader) func() ([]byte, error)
}

func rewriter[G interface{ AppendBinary([]byte) ([]byte, error) }](read func(G) error, g G) func() ([]byte, error) {
	return func() ([]byte, error) {
		if err := read(g); err != nil {
			return nil, err
		}
		data, err := g.AppendBinary(nil)
		if err != nil {
			panic(fmt.Sprint("a game that was read cannot be written: ", err))
		}
		return data, nil
	}
}

var (
	hcpe3 = selfPlay{"selfplay.hcpe3", 0, func(r io.Reader) func() ([]byte, error) {
		return rewriter(NewHCPE3Reader(r).Read, new(HCPE3Game))
	}}
	saz2 = selfPlay{"selfplay.saz", saz2HeaderSize, func(r io.Reader) func() ([]byte, error) {
		return rewriter(NewSAZ2Reader(r).Read, new(SAZ2Game))
	}}
)

// readAll goes on after each bad game, and also returns the error that ends the reading.
func (f selfPlay) readAll(data []byte) (games [][]byte, bad []*GameError, end error) {
	for next := f.open(bytes.NewReader(data)); ; {
		game, err := next()
		if fault, ok := errors.AsType[*GameError](err); ok {
			bad = append(bad, fault)
		} else if err != nil {
			return games, bad, err
		} else {
			games = append(games, game)
		}
	}
}

// sample returns the sample file, its six games, and where each starts.
func (f selfPlay) sample(t testing.TB) (data []byte, games [][]byte, starts []int) {
	data = cases.Bytes(f.file)
	games, bad, end := f.readAll(data)
	require.Equal(t, io.EOF, end)
	require.Empty(t, bad)
	require.Len(t, games, 6)
	at := f.header
	for _, game := range games {
		starts, at = append(starts, at), at+len(game)
	}
	return data, games, starts
}

func TestSelfPlayFilesGiveTheTableAndTheSameBytesBack(t *testing.T) {
	var out3, outSAZ bytes.Buffer
	r3, w3 := NewHCPE3Reader(iotest.OneByteReader(bytes.NewReader(cases.Bytes(hcpe3.file)))), NewHCPE3Writer(&out3)
	rSAZ, wSAZ := NewSAZ2Reader(iotest.DataErrReader(bytes.NewReader(cases.Bytes(saz2.file)))), NewSAZ2Writer(&outSAZ)
	var g3 HCPE3Game
	var gSAZ SAZ2Game
	number, positions := -1, 0
	for _, row := range cases.Table("selfplay.tsv") {
		if row.Int("game") != number {
			require.NoError(t, errors.Join(r3.Read(&g3), w3.Write(&g3), rSAZ.Read(&gSAZ), wSAZ.Write(&gSAZ)))
			number, positions = number+1, positions+len(gSAZ.Positions)
		}
		var pos, posSAZ position.Position
		require.NoError(t, errors.Join(HCPE.Unpack(&g3.Start, &pos), PSV.Unpack(&gSAZ.Start, &posSAZ)))
		require.Equal(t, pos.SFEN(), posSAZ.SFEN())
		ply := row.Int("ply")
		for _, m := range g3.Moves[:ply] {
			pos.Do(m.Move)
		}
		m, p := g3.Moves[ply], gSAZ.Positions[ply]
		var visits, visitsSAZ []string
		for _, c := range m.Candidates {
			visits = append(visits, fmt.Sprintf("%v:%d", c.Move, c.Visits))
		}
		for _, e := range p.Entries {
			visitsSAZ = append(visitsSAZ, fmt.Sprintf("%v:%d", e.Move, e.VisitsAfter))
		}
		resultSAZ, known := gSAZ.Result.ForBlack()
		sign := 1 - 2*int(pos.Turn())
		require.Equal(t,
			[]any{row.Get("sfen"), row.Get("move"), row.Get("move"), row.Int("score"), row.Int("result"), row.Int("result"), true, row.List("visits"), row.List("visits")},
			[]any{pos.SFEN(), m.Move.String(), p.Move.String(), int(m.Score), sign * int(g3.Result), sign * int(resultSAZ), known, visits, visitsSAZ})
	}
	assert.Equal(t, 420, positions)
	assert.Equal(t, []error{io.EOF, io.EOF}, []error{r3.Read(&g3), rSAZ.Read(&gSAZ)})
	require.NoError(t, errors.Join(w3.Flush(), wSAZ.Close()))
	assert.Equal(t, cases.Bytes(hcpe3.file), out3.Bytes())
	assert.Equal(t, cases.Bytes(saz2.file), outSAZ.Bytes())
	assert.Equal(t, []int64{int64(out3.Len()), int64(outSAZ.Len())}, []int64{r3.Offset(), rSAZ.Offset()})
	assert.ErrorContains(t, wSAZ.Write(&gSAZ), "closed")
}

func TestACutFileGivesItsGameAndOffset(t *testing.T) {
	for _, f := range []selfPlay{hcpe3, saz2} {
		data, games, starts := f.sample(t)
		var lengths []int
		for n := starts[1] + 1; n < starts[2]; n++ {
			lengths = append(lengths, n)
		}
		for _, n := range append(cases.Sample(lengths, 300), lengths[len(lengths)-1]) {
			got, bad, end := f.readAll(data[:n])
			require.Equal(t, games[:1], got)
			require.Len(t, bad, 1, n)
			require.ErrorIs(t, bad[0], io.ErrUnexpectedEOF)
			require.ErrorContains(t, bad[0], fmt.Sprintf("game 2 at offset %d: ", starts[1]))
			require.Equal(t, io.EOF, end)
		}
	}
}

func TestADamagedGameCostsNoOther(t *testing.T) {
	for _, f := range []selfPlay{hcpe3, saz2} {
		data, games, starts := f.sample(t)
		data, games = slices.Clone(data[:starts[3]]), games[:3]
		if f.header != 0 {
			binary.LittleEndian.PutUint32(data[6:], uint32(len(data)-f.header))
		}
		var places []int
		for at := starts[1]; at < starts[2]; at++ {
			places = append(places, at)
		}
		faults := 0
		for _, at := range slices.Concat(cases.Sample(places, 200), places[32:36]) {
			damaged := slices.Clone(data)
			damaged[at] ^= 0xd5
			got, bad, end := f.readAll(damaged)
			require.Equal(t, io.EOF, end)
			require.Equal(t, [][]byte{games[0], games[2]}, [][]byte{got[0], got[len(got)-1]}, at)
			if len(got) == 2 { // a score or a count of visits can change unseen
				require.Equal(t, []int64{2, int64(starts[1])}, []int64{bad[0].Number, bad[0].Offset})
				faults++
			}
		}
		assert.Greater(t, faults, 8)
	}
}

func TestNoCountIsTrusted(t *testing.T) {
	huge := []byte{0xff, 0xff, 0xff, 0xff, 0x0f}
	data3, dataSAZ := cases.Bytes(hcpe3.file), cases.Bytes(saz2.file)
	saz2Start := slices.Concat(dataSAZ[:6], huge[:4], dataSAZ[10:45])
	for want, c := range map[string]struct {
		selfPlay
		data []byte
	}{
		"move 1 of 65535, at offset 36: cut off":       {hcpe3, slices.Concat(data3[:32], huge[:2], data3[34:36])},
		"65535 candidates":                             {hcpe3, slices.Concat(data3[:40], huge[:2])},
		"move 1 of 4294967295, at offset 50: cut off":  {saz2, slices.Concat(saz2Start, huge)},
		"4294967295 candidates":                        {saz2, slices.Concat(saz2Start, dataSAZ[45:80], huge)},
		"game 1 at offset 10: a count is longer than ": {saz2, slices.Concat(saz2Start, huge[:4], huge)},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := c.open(bytes.NewReader(c.data))()
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))
	}
}

func TestASAZ2FileMustFitItsHeader(t *testing.T) {
	data, _, starts := saz2.sample(t)
	for want, file := range map[string][]byte{
		"header at offset 0: cut off": data[:9],
		`it starts with "SAZ1"`:       slices.Concat([]byte("SAZ1"), data[4:]),
		"the version is 3":            slices.Concat([]byte("SAZ2\x03"), data[5:]),
		"the flags are 1":             slices.Concat([]byte("SAZ2\x02\x01"), data[6:]),
		fmt.Sprintf("game 7 at offset %d: the header says", len(data)): slices.Concat(data, data),
	} {
		_, _, end := saz2.readAll(file)
		assert.ErrorContains(t, end, want)
	}
	_, bad, end := saz2.readAll(data[:starts[2]])
	require.Len(t, bad, 1)
	assert.ErrorContains(t, bad[0], fmt.Sprintf("game 3 at offset %d: the header promises", starts[2]))
	assert.Equal(t, io.EOF, end)
}

func TestAStreamsFailureIsNoBadGame(t *testing.T) {
	for _, f := range []selfPlay{hcpe3, saz2} {
		for _, n := range []int{0, 100} {
			_, err := f.open(io.MultiReader(bytes.NewReader(cases.Bytes(f.file)[:n]), iotest.ErrReader(assert.AnError)))()
			assert.Equal(t, assert.AnError, err)
		}
	}
}

func TestEveryFieldOfSAZ2IsKept(t *testing.T) {
	start, err := PSV.Pack(position.Start())
	require.NoError(t, err)
	want := SAZ2Game{start, 21, 6, 5, []SAZ2Position{{
		move(t, "7g7f"), WDL{1, 2, 65532}, WDL{3, 4, 65528}, WDL{5, 6, 65524}, 7, 8, 9, 1 << 31, 10, 11, true, -12,
		[]SAZ2Entry{{move(t, "7g7f"), 13, 14, 15, 1<<32 - 1, Loss, Draw}, {move(t, "2g2f"), 65522, 65521, 0, 128, Draw, Win}},
	}}}
	var file bytes.Buffer
	w := NewSAZ2Writer(&file)
	require.NoError(t, errors.Join(w.Write(&want), w.Close()))
	var got SAZ2Game
	require.NoError(t, NewSAZ2Reader(&file).Read(&got))
	assert.Equal(t, want, got)
}

func TestWritersRefuseWhatCannotBeReadBack(t *testing.T) {
	refuses := func(g interface{ AppendBinary([]byte) ([]byte, error) }, want string) {
		data, err := g.AppendBinary([]byte{7})
		assert.ErrorContains(t, err, want)
		assert.Equal(t, []byte{7}, data)
	}
	for want, spoil := range map[string]func(*HCPE3Game){
		"corrupt position":                     func(g *HCPE3Game) { g.Start = Packed{} },
		"the result is 2":                      func(g *HCPE3Game) { g.Result = 2 },
		"the flags 32":                         func(g *HCPE3Game) { g.Flags = 32 },
		"65536 moves":                          func(g *HCPE3Game) { g.Moves = make([]HCPE3Move, 1<<16) },
		"move 3: 7g7e is illegal":              func(g *HCPE3Game) { g.Moves[2].Move = move(t, "7g7e") },
		"move 3: the candidate 7g7e is":        func(g *HCPE3Game) { g.Moves[2].Candidates[1].Move = move(t, "7g7e") },
		`a candidate is the special move "win`: func(g *HCPE3Game) { g.Moves[2].Candidates[1].Move = shogi.WinMove },
		"is not the game's last":               func(g *HCPE3Game) { g.Moves[0].Move = shogi.ResignMove },
		"594 candidates":                       func(g *HCPE3Game) { g.Moves[0].Candidates = make([]HCPE3Candidate, 594) },
	} {
		var g HCPE3Game
		require.NoError(t, NewHCPE3Reader(bytes.NewReader(cases.Bytes(hcpe3.file))).Read(&g))
		spoil(&g)
		refuses(&g, want)
	}
	for want, spoil := range map[string]func(*SAZ2Game){
		"14 is not a result":       func(g *SAZ2Game) { g.Result = 14 },
		"reason for the end is 8":  func(g *SAZ2Game) { g.Reason = 8 },
		"entering kings is 7":      func(g *SAZ2Game) { g.Rule = 7 },
		"outcome WDL adds up to 0": func(g *SAZ2Game) { g.Positions[0].Outcome = WDL{} },
		"raw priors to 0":          func(g *SAZ2Game) { g.Positions[0].Entries[0].RawPrior = 0 },
		"fall from":                func(g *SAZ2Game) { g.Positions[0].Entries[0].VisitsAfter = 0 },
		"a bound of":               func(g *SAZ2Game) { g.Positions[0].Entries[0].Upper = 2 },
		"move 1: 7g7e is illegal":  func(g *SAZ2Game) { g.Positions[0].Move = move(t, "7g7e") },
	} {
		var g SAZ2Game
		require.NoError(t, NewSAZ2Reader(bytes.NewReader(cases.Bytes(saz2.file))).Read(&g))
		spoil(&g)
		refuses(&g, want)
	}
}

func TestZeroValuesAndNilAreErrors(t *testing.T) {
	second := func(_ any, err error) error { return err }
	pos, empty := position.Start(), strings.NewReader("")
	var errs []error
	for _, w := range []*Writer{nil, {}, NewWriter(nil, PSV)} {
		errs = append(errs, w.Write(pos, Record{}), w.Flush())
	}
	for _, w := range []*HCPE3Writer{nil, {}, NewHCPE3Writer(nil)} {
		errs = append(errs, w.Write(new(HCPE3Game)), w.Flush())
	}
	for _, w := range []*SAZ2Writer{nil, {}, NewSAZ2Writer(nil)} {
		errs = append(errs, w.Write(new(SAZ2Game)), w.Close())
	}
	for _, r := range []*Reader{nil, {}, NewReader(nil, PSV)} {
		errs = append(errs, second(r.Read(pos)))
	}
	for _, r := range []*HCPE3Reader{nil, {}, NewHCPE3Reader(nil)} {
		errs = append(errs, r.Read(new(HCPE3Game)))
	}
	for _, r := range []*SAZ2Reader{nil, {}, NewSAZ2Reader(nil)} {
		errs = append(errs, r.Read(new(SAZ2Game)))
	}
	errs = append(errs,
		second(NewReader(empty, PSV).Read(nil)), NewHCPE3Reader(empty).Read(nil), NewSAZ2Reader(empty).Read(nil),
		NewWriter(io.Discard, PSV).Write(nil, Record{}), NewHCPE3Writer(io.Discard).Write(nil), NewSAZ2Writer(io.Discard).Write(nil),
		PSV.Unpack(nil, pos), PSV.Unpack(new(Packed), nil), second(PSV.Decode(sampleFile(PSV)[:40], nil)))
	for i, err := range errs {
		assert.Error(t, err, i)
		assert.NotErrorIs(t, err, io.EOF, i)
	}
}

// Whatever the bytes, a reader comes to their end, and what it takes can be written and read again.
func fuzzGames(fuzz *testing.F, f selfPlay) {
	data := cases.Bytes(f.file)
	fuzz.Add(data[:300])
	short := slices.Clone(data[:f.header+36])
	short[f.header+32+f.header/3] = 0 // the number of moves
	fuzz.Add(slices.Concat(short, data[f.header:200]))
	fuzz.Fuzz(func(t *testing.T, data []byte) {
		games, bad, _ := f.readAll(data)
		for _, fault := range bad {
			require.LessOrEqual(t, fault.Offset, int64(len(data)))
		}
		file := slices.Concat(games...)
		if f.header != 0 {
			file = append(binary.LittleEndian.AppendUint32([]byte("SAZ2\x02\x00"), uint32(len(file))), file...)
		}
		again, bad, end := f.readAll(file)
		require.Equal(t, games, again)
		require.Empty(t, bad)
		require.Equal(t, io.EOF, end)
	})
}

func FuzzHCPE3Reader(f *testing.F) { fuzzGames(f, hcpe3) }

func FuzzSAZ2Reader(f *testing.F) { fuzzGames(f, saz2) }
