package record

import (
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
)

// Format is a layout of records, with its own codes for positions and moves.
// The zero value is no format.
type Format uint8

// The formats. Each prints as its usual file extension.
const (
	HCPE Format = iota + 1 // hcpe: HuffmanCodedPosAndEval, 38 bytes
	PSV                    // psv: PackedSfenValue, 40 bytes
)

// ParseFormat reads "hcpe" or "psv", in either letter case.
func ParseFormat(s string) (Format, error) {
	for f := HCPE; f <= PSV; f++ {
		if strings.EqualFold(s, f.String()) {
			return f, nil
		}
	}
	return 0, fmt.Errorf("unknown record format %.32q: want hcpe or psv", s)
}

// String returns the name that [ParseFormat] reads.
func (f Format) String() string {
	switch f {
	case HCPE:
		return "hcpe"
	case PSV:
		return "psv"
	default:
		return fmt.Sprintf("Format(%d)", uint8(f))
	}
}

// Size is the number of bytes in a record, or 0 if f is no format.
func (f Format) Size() int {
	switch f {
	case HCPE:
		return 38
	case PSV:
		return maxSize
	default:
		return 0
	}
}

const maxSize = 40

func (f Format) check() error {
	if f.Size() == 0 {
		return fmt.Errorf("%v is not a record format", f)
	}
	return nil
}

// The fields of a move in hcpe.
const (
	hcpeOriginShift = 7
	hcpePromotion   = 1 << 14
	hcpeDropOrigin  = shogi.NumSquares - 1 // plus the dropped type
)

// PackMove returns the 16 bits that stand for m, which must be valid or special.
// In PSV they are m itself. In HCPE bit 14 means promotion, and a drop has the
// origin 80 + type. A special move is the same number in both.
func (f Format) PackMove(m shogi.Move) (uint16, error) {
	if err := f.check(); err != nil {
		return 0, err
	}
	switch _, err := shogi.MoveFromInt(int(m)); {
	case err != nil:
		return 0, err
	case f == HCPE && m.IsDrop():
		return (hcpeDropOrigin+uint16(m.DropType()))<<hcpeOriginShift | uint16(m.To()), nil
	case f == HCPE && m.IsPromotion():
		return uint16(shogi.NewMove(m.From(), m.To())) | hcpePromotion, nil
	default:
		return uint16(m), nil
	}
}

// UnpackMove undoes [Format.PackMove], and refuses any bits that it cannot give.
func (f Format) UnpackMove(code uint16) (shogi.Move, error) {
	if err := f.check(); err != nil {
		return shogi.NoMove, err
	}
	m := shogi.Move(code)
	if f == HCPE {
		switch from, to := shogi.Square(code>>hcpeOriginShift&127), shogi.Square(code&127); {
		case from > hcpeDropOrigin && code < hcpePromotion:
			m = shogi.NewDrop(shogi.PieceType(from-hcpeDropOrigin), to)
		case code >= 2*hcpePromotion:
			return shogi.NoMove, f.notAMove(code)
		case code >= hcpePromotion:
			m = shogi.NewPromotion(from, to)
		}
	}
	if !m.IsValid() && !m.IsSpecial() {
		return shogi.NoMove, f.notAMove(code)
	}
	return m, nil
}

func (f Format) notAMove(code uint16) error { return fmt.Errorf("0x%04x is not a move in %v", code, f) }
