package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

func sampleFile(f Format) []byte { return cases.Bytes("records." + f.String()) }

func TestFilesGiveTheTableAndTheSameBytesBack(t *testing.T) {
	rows := cases.Table("records.tsv")
	backendtest.Each(t, func(t *testing.T) {
		for _, f := range formats {
			var out bytes.Buffer
			var pos position.Position
			r, w := NewReader(iotest.OneByteReader(bytes.NewReader(sampleFile(f))), f), NewWriter(&out, f)
			for _, row := range rows {
				rec, err := r.Read(&pos)
				require.NoError(t, err)
				require.NoError(t, w.Write(&pos, rec))

				setup := parse(t, row.Get("sfen")).Setup()
				if f == HCPE {
					setup.MoveNumber = 1
				}
				want := Record{Move: move(t, row.Get("move")), Score: int16(row.Int("score"))}
				switch row.Get("winner") {
				case setup.Turn.String()[:1]:
					want.Result = Win
				case setup.Turn.Opponent().String()[:1]:
					want.Result = Loss
				}
				require.True(t, setup == pos.Setup(), row.Get("sfen"))
				require.Equal(t, want, rec, row.Get("sfen"))
			}
			_, err := r.Read(&pos)
			require.Equal(t, io.EOF, err)
			require.NoError(t, w.Flush())
			require.Equal(t, sampleFile(f), out.Bytes())
		}
	})
}

func TestReaderNamesABadRecordAndGoesOn(t *testing.T) {
	for _, f := range formats {
		data := sampleFile(f)[:6*f.Size()-1]
		at := func(number int) []byte { return data[(number-1)*f.Size():] }
		clear(at(1)[:32])
		copy(at(2)[moveAt:], []byte{0x80, 0x14}) // 5f1a
		copy(at(3)[moveAt:], []byte{0xff, 0xff})
		at(4)[f.Size()-2] = 3

		r, pos := NewReader(bytes.NewReader(data), f), new(position.Position)
		for i, want := range []string{
			"record 1: corrupt position", "record 2: 5f1a is illegal", "record 3: 0xffff is not a move",
			"record 4: the result is 3", "", "record 6: cut off after",
		} {
			_, err := r.Read(pos)
			if want == "" {
				require.NoError(t, err)
				continue
			}
			var invalid *InvalidError
			require.ErrorAs(t, err, &invalid)
			assert.EqualValues(t, i+1, invalid.Number)
			assert.ErrorContains(t, err, want)
			assert.Equal(t, i == 5, errors.Is(err, io.ErrUnexpectedEOF))
		}
		_, err := r.Read(pos)
		assert.Equal(t, io.EOF, err)
	}
}

func TestAStreamsFailureIsNoInvalidRecord(t *testing.T) {
	broken := errors.New("broken")
	_, err := NewReader(io.MultiReader(bytes.NewReader([]byte{1}), iotest.ErrReader(broken)), PSV).Read(position.Start())
	assert.Equal(t, broken, err)

	r, pipe := io.Pipe()
	r.CloseWithError(broken)
	w := NewWriter(pipe, PSV)
	require.NoError(t, w.Write(position.Start(), Record{}))
	assert.Equal(t, broken, w.Flush())
}

func TestAppendRefusesWhatCannotBeReadBack(t *testing.T) {
	for want, c := range map[string]struct {
		sfen string
		rec  Record
	}{
		"7g7e is illegal":      {"startpos", Record{Move: move(t, "7g7e")}},
		"invalid move":         {"startpos", Record{Move: 0xffff}},
		"the result is 2":      {"startpos", Record{Result: 2}},
		"black one is missing": {"4k4/9/9/9/9/9/9/9/9 b G 1", Record{}},
		"limit of 65535":       {"4k4/9/9/9/9/9/9/9/4K4 b G 65536", Record{}},
	} {
		data, err := PSV.Append([]byte{7}, parse(t, c.sfen), c.rec)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, []byte{7}, data)
	}
}

func TestSpecialMovesAreKept(t *testing.T) {
	for _, f := range formats {
		want := Record{Move: shogi.ResignMove, Score: -32768, Result: Loss}
		data, err := f.Append(nil, position.Start(), want)
		require.NoError(t, err)
		rec, err := f.Decode(data, new(position.Position))
		require.NoError(t, err)
		assert.Equal(t, want, rec)
		_, err = f.Decode(data[1:], new(position.Position))
		assert.ErrorContains(t, err, "bytes, not")
	}
}

func TestCopyingRecordsAllocatesNothing(t *testing.T) {
	for _, f := range formats {
		r, w, pos := NewReader(bytes.NewReader(sampleFile(f)), f), NewWriter(io.Discard, f), new(position.Position)
		assert.Zero(t, testing.AllocsPerRun(100, func() {
			if rec, err := r.Read(pos); err != nil || w.Write(pos, rec) != nil {
				t.Fatal("a valid record was refused")
			}
		}))
	}
}

// Whatever the bytes, a reader comes to their end, and what it takes can be written and read again.
func FuzzReader(fuzz *testing.F) {
	for _, f := range formats {
		fuzz.Add(sampleFile(f)[:2*f.Size()+1])
	}
	fuzz.Fuzz(func(t *testing.T, data []byte) {
		for _, f := range formats {
			var pos, again position.Position
			r := NewReader(bytes.NewReader(data), f)
			for range (len(data) + f.Size() - 1) / f.Size() {
				rec, err := r.Read(&pos)
				if err != nil {
					require.ErrorAs(t, err, new(*InvalidError))
					continue
				}
				written, err := f.Append(nil, &pos, rec)
				require.NoError(t, err)
				got, err := f.Decode(written, &again)
				require.NoError(t, err)
				require.Equal(t, rec, got)
				require.Equal(t, pos.SFEN(), again.SFEN())
			}
			_, err := r.Read(&pos)
			require.Equal(t, io.EOF, err)
		}
	})
}

func TestTheFlagsOfAResultAreReadAndKept(t *testing.T) {
	data, pos := sampleFile(HCPE)[:HCPE.Size()], new(position.Position)
	for code := range 256 {
		data[winnerAt] = byte(code)
		rec, err := HCPE.Decode(data, pos)
		if code >= 32 || code%4 == 3 {
			require.ErrorContains(t, err, "the result ")
			continue
		}
		require.NoError(t, err)
		forBlack := []Result{Draw, Win, Loss}[code%4]
		assert.Equal(t, []Result{forBlack, -forBlack}[pos.Turn()], rec.Result)
		assert.EqualValues(t, code-code%4, rec.Flags)
		written, err := HCPE.Append(nil, pos, rec)
		require.NoError(t, err)
		assert.Equal(t, data, written)
	}
	assert.Equal(t, "none declaration repetition+move-limit Flags(1)", fmt.Sprint(Flags(0), Declaration, Repetition|MoveLimit, Flags(1)))
}
