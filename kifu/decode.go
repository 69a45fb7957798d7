package kifu

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/transform"
)

const (
	// sampleSize is how much charset.DetermineEncoding looks at.
	sampleSize = 1024
	// chunkSize is how much is read at a time.
	chunkSize = 4 << 10
)

// decoder turns a file's bytes into UTF-8. ASCII is the same in Shift_JIS and
// UTF-8, and a CSA file may begin with any amount of it, so the sample that
// tells them apart starts at the first other byte.
type decoder struct {
	raw  bufio.Reader
	text io.Reader // nil until the encoding is known
	// replaces is set if bad bytes come out as U+FFFD, and not as they are.
	replaces bool
}

func (d *decoder) open(r io.Reader, e encoding.Encoding) {
	d.raw.Reset(r)
	if d.text, d.replaces = nil, false; e != nil {
		d.use(e)
	}
}

func (d *decoder) use(e encoding.Encoding) {
	d.text, d.replaces = &d.raw, e != encoding.Nop
	if d.replaces {
		d.text = transform.NewReader(&d.raw, e.NewDecoder())
	}
}

func (d *decoder) Read(p []byte) (int, error) {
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
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	e, name, _ := charset.DetermineEncoding(sample, "")
	if !strings.HasPrefix(name, "utf-") {
		e = japanese.ShiftJIS
	}
	d.use(e)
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

// isSound reports whether all of s was text in the file's encoding.
func (d *decoder) isSound(s string) bool {
	if d.replaces {
		return !strings.Contains(s, string(utf8.RuneError))
	}
	return utf8.ValidString(s)
}
