package dataset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// Format is the kind of a file.
type Format uint8

// The formats. Text is games in any notation, or a list of positions.
const (
	Text Format = iota
	HCPE
	PSV
	HCPE3
	SAZ2
)

// String returns the usual extension, or "text".
func (f Format) String() string { return [...]string{"text", "hcpe", "psv", "hcpe3", "saz"}[f] }

// ParseFormat reads the name of a format other than Text, in either letter case.
func ParseFormat(name string) (Format, bool) {
	if name = strings.ToLower(name); name == "saz2" || name == "sazpack" {
		return SAZ2, true
	}
	for f := HCPE; f <= SAZ2; f++ {
		if name == f.String() {
			return f, true
		}
	}
	return Text, false
}

// codes is the format in which f stores positions and moves.
func (f Format) codes() record.Format {
	if f == PSV || f == SAZ2 {
		return record.PSV
	}
	return record.HCPE
}

// size is the number of bytes in a record, or 0 if f holds games.
func (f Format) size() int {
	if f == HCPE || f == PSV {
		return f.codes().Size()
	}
	return 0
}

// IsSelfPlay reports whether f holds self-play games.
func (f Format) IsSelfPlay() bool { return f == HCPE3 || f == SAZ2 }

// Unit is what a file of f holds: "record" or "game".
func (f Format) Unit() string {
	if f.size() != 0 {
		return "record"
	}
	return "game"
}

const saz2Name = "SAZ2"

// header is what comes before so many bytes of records or games. Only SAZ2 has one.
func (f Format) header(length uint32) []byte {
	if f != SAZ2 {
		return nil
	}
	return binary.LittleEndian.AppendUint32([]byte(saz2Name+"\x02\x00"), length)
}

// headSize is how much of a file shows its format: about two hundred records.
const headSize = 8192

// checkFormat refuses a file that starts as one of another format does. Skipping
// its invalid records would not do: the codes of hcpe and psv are so alike that
// a record can be valid in both, and mean different positions.
func checkFormat(head []byte, stated Format) error {
	own, place := validBytes(head, stated)
	if own == len(head) {
		return nil
	}
	for other := HCPE; other <= SAZ2; other++ {
		if n, _ := validBytes(head, other); n > own && 2*n >= len(head) {
			return fmt.Errorf("%s: the file holds %v %ss, not %v: use --format %[2]v", place, other, other.Unit(), stated)
		}
	}
	if own > 0 {
		return nil
	}
	for _, kind := range archives {
		if bytes.HasPrefix(head, []byte(kind.start)) {
			return fmt.Errorf("the file is compressed with %s: unpack it first", kind.name)
		}
	}
	isControl := func(b byte) bool { return b < '\t' || b > '\r' && b < ' ' }
	if stated != Text && len(head) >= len("startpos") && !slices.ContainsFunc(head, isControl) {
		return fmt.Errorf("%s: the file holds text, not %v", place, stated)
	}
	return nil
}

// archives is how public data sets are packed.
var archives = []struct{ name, start string }{
	{"gzip", "\x1f\x8b\x08"}, {"xz", "\xfd7zXZ"}, {"zstd", "\x28\xb5\x2f\xfd"}, {"7z", "7z\xbc\xaf"}, {"zip", "PK\x03\x04"},
}

// validBytes returns how much of a file's head is valid in a format, and the
// place of the first fault.
func validBytes(head []byte, f Format) (valid int, place string) {
	switch f {
	case Text:
		return 0, "line 1"
	case SAZ2:
		if bytes.HasPrefix(head, []byte(saz2Name)) {
			valid = len(head)
		}
		return valid, "game 1 at offset 0"
	case HCPE3:
		return validHCPE3(head), "game 1 at offset 0"
	}
	var pos position.Position
	for i := range len(head)/f.size() + 1 {
		data := head[i*f.size() : min((i+1)*f.size(), len(head))]
		if _, err := f.codes().Decode(data, &pos); err == nil || len(head) == headSize && valid == headSize-len(data) {
			valid += len(data)
		} else if place == "" {
			place = fmt.Sprint("record ", i+1)
		}
	}
	return valid, place
}

// validHCPE3 counts only games with a valid move, since an hcpe record can pass for a game's header.
func validHCPE3(head []byte) (valid int) {
	r := record.NewHCPE3Reader(bytes.NewReader(head))
	var g record.HCPE3Game
	for {
		start := r.Offset()
		err := r.Read(&g)
		switch bad, isBad := errors.AsType[*record.GameError](err); {
		case err == nil && len(g.Moves) > 0 && !g.Moves[0].Move.IsSpecial():
			valid += int(r.Offset() - start)
		case isBad && errors.Is(err, io.ErrUnexpectedEOF) && len(g.Moves) > 1:
			return valid + len(head) - int(bad.Offset)
		case err != nil && !isBad:
			return valid
		}
	}
}
