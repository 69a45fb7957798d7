package kifu

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a kind of game file. The zero value is none.
type Format uint8

// The formats. Each prints as its usual extension, without the dot. To a Reader,
// the first four are the same.
const (
	KIF  Format = iota + 1 // Kakinoki's format, in Shift_JIS
	KIFU                   // KIF in UTF-8
	KI2                    // KIF's headers with the notation of newspapers, in Shift_JIS
	KI2U                   // KI2 in UTF-8
	CSA                    // the Computer Shogi Association's format
	JKF                    // JSON Kifu Format
	USI                    // a position command on each line
)

var (
	formatNames     = [...]string{KIF: "kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usi"}
	otherExtensions = map[string]Format{"bod": KIF, "json": JKF, "sfen": USI, "txt": USI}
)

// Formats returns all the formats.
func Formats() []Format { return []Format{KIF, KIFU, KI2, KI2U, CSA, JKF, USI} }

// ParseFormat reads a format's extension, in either case: what [Format.String]
// returns, or "bod" for KIF, "json" for JKF, and "sfen" or "txt" for USI.
func ParseFormat(s string) (Format, error) {
	name := strings.ToLower(strings.TrimPrefix(s, "."))
	if i := slices.Index(formatNames[:], name); i > 0 {
		return Format(i), nil
	}
	if f, ok := otherExtensions[name]; ok {
		return f, nil
	}
	return 0, fmt.Errorf("invalid game format %.32q: want one of %s", s, strings.Join(formatNames[KIF:], ", "))
}

// FormatOf returns the format that a file's name stands for, if there is one.
func FormatOf(path string) (Format, bool) {
	f, err := ParseFormat(filepath.Ext(path))
	return f, err == nil
}

// String returns an extension such as "kif" or "csa".
func (f Format) String() string {
	if f.check() != nil {
		return fmt.Sprintf("Format(%d)", uint8(f))
	}
	return formatNames[f]
}

func (f Format) check() error {
	if f < KIF || f > USI {
		return fmt.Errorf("invalid game format %d", uint8(f))
	}
	return nil
}

func (f Format) isKI2() bool      { return f == KI2 || f == KI2U }
func (f Format) isShiftJIS() bool { return f == KIF || f == KI2 }
