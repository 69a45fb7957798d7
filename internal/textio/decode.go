// Package textio turns a file's bytes into lines of text, however it was saved.
package textio

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r without its byte-order mark, and as UTF-8 if that mark is
// UTF-16's.
func NewReader(r io.Reader) io.Reader { return decode(r, encoding.Nop) }

// decode reads r in e, unless it begins with a byte-order mark.
func decode(r io.Reader, e encoding.Encoding) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(e.NewDecoder()))
}

// sampleSize is how much of a file decides between UTF-8 and Shift_JIS.
const sampleSize = 64 << 10

// Decoder reads Japanese text as UTF-8. Unless a byte-order mark or the caller
// says otherwise, the text is UTF-8 if it is valid as that, and else Shift_JIS.
// ASCII is the same in both, and a file may begin with any amount of it, so the
// sample that is judged starts at the first other byte.
type Decoder struct {
	raw  *bufio.Reader
	text io.Reader // nil until the encoding is known, and raw itself for UTF-8
}

// Reset starts on a file in the encoding e, or nil if that is not known.
func (d *Decoder) Reset(r io.Reader, e encoding.Encoding) {
	if d.raw == nil {
		d.raw = bufio.NewReaderSize(nil, sampleSize)
	}
	d.raw.Reset(r)
	if d.text = nil; e != nil {
		d.text = decode(d.raw, e)
	}
}

func (d *Decoder) Read(p []byte) (int, error) {
	if d.text != nil {
		return d.text.Read(p)
	}
	if _, err := d.raw.Peek(1); err != nil {
		return 0, err
	}
	ahead, _ := d.raw.Peek(min(len(p), d.raw.Buffered())) // cannot fail on what is buffered
	if ascii := countASCII(ahead); ascii > 0 {
		return d.raw.Read(p[:ascii])
	}
	sample, err := d.raw.Peek(sampleSize)
	if err == nil { // the sample may end inside a character
		for len(sample) > sampleSize-utf8.UTFMax && !utf8.RuneStart(sample[len(sample)-1]) {
			sample = sample[:len(sample)-1]
		}
		sample = sample[:len(sample)-1]
	} else if !errors.Is(err, io.EOF) {
		return 0, err
	}
	if d.text = d.raw; !utf8.Valid(sample) {
		d.text = decode(d.raw, japanese.ShiftJIS)
	}
	return d.text.Read(p)
}

// countASCII is the length of the ASCII with which text begins.
func countASCII(text []byte) (n int) {
	const topBits = 0x8080808080808080
	for n+8 <= len(text) && binary.LittleEndian.Uint64(text[n:])&topBits == 0 {
		n += 8
	}
	for n < len(text) && text[n] < utf8.RuneSelf {
		n++
	}
	return n
}

// IsSound reports whether all of s, a part of what was read, was in the file's
// encoding. A bad byte of UTF-8 comes out as it is, and any other as U+FFFD.
func (d *Decoder) IsSound(s string) bool {
	if d.text == io.Reader(d.raw) {
		return utf8.ValidString(s)
	}
	return !strings.ContainsRune(s, utf8.RuneError)
}
