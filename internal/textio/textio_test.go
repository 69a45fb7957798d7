package textio

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

// A CRLF is one line end wherever a read cuts it, and offsets count both its bytes.
func TestLinesNumbersAndOffsetsAtEveryChunkSize(t *testing.T) {
	const text = "a\r\nbb\r\n\r\nc\rd\n\ne\r\r\n\uFEFFf"
	type line struct {
		text   string
		number int
		offset int64
	}
	want := []line{{"a", 1, 0}, {"bb", 2, 3}, {"", 3, 7}, {"c", 4, 9}, {"d", 5, 11}, {"", 6, 13}, {"e", 7, 14}, {"", 8, 16}, {"f", 9, 18}}
	for chunk := 1; chunk <= len(text); chunk++ {
		var s Scanner
		var got []line
		s.Reset(strings.NewReader(text), chunk, MaxLen)
		for text, err := s.Next(); err == nil; text, err = s.Next() {
			got = append(got, line{text, s.Number, s.Offset})
		}
		assert.Equal(t, want, got, "%d bytes at a time", chunk)
	}
}

func TestTextIsUTF8IfItIsValidAndElseShiftJIS(t *testing.T) {
	var d Decoder
	read := func(text string, e encoding.Encoding) string {
		d.Reset(strings.NewReader(text), e)
		decoded, err := io.ReadAll(&d)
		require.NoError(t, err)
		return string(decoded)
	}
	long := strings.Repeat("歩", sampleSize)
	for _, text := range []string{
		"'*好", `*<meta charset="utf-8">甲`, `*<meta charset="shift_jis">甲`, "'CSA encoding=UTF-8\nN+甲",
		strings.Repeat("ASCII\n", sampleSize) + "甲",
		"ﾃｽ" + strings.Repeat("\n", 5000) + "甲", // in Shift_JIS, the first two are valid UTF-8
		"歩" + long, "歩 " + long, "歩  " + long, "歩 歩", // the sample ends at each byte of a character
	} {
		legacy, err := japanese.ShiftJIS.NewEncoder().String(text)
		require.NoError(t, err)
		for _, saved := range []string{text, legacy, utf16(t, unicode.LittleEndian, text), utf16(t, unicode.BigEndian, text)} {
			assert.True(t, text == read(saved, nil), "%.40q", saved) //nolint:testifylint // too long to print
		}
	}
	assert.Equal(t, "甲", read("\xb9\xc3", japanese.EUCJP))
	assert.Equal(t, "甲", read("\uFEFF甲", japanese.EUCJP))
}
