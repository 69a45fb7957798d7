package kifu

import (
	"strings"

	"github.com/idaten-go/shogi/position"
)

// lishogiHandicaps are those that lishogi names in 手合割 with no diagram, beyond
// KIF's own or unlike them: White's three ranks, and the hands. In a 得, Black
// holds what White gave up.
var lishogiHandicaps = map[string]struct{ ranks, hands string }{
	"兩香落ち":   {"1nsgkgsn1/1r5b1/ppppppppp", "-"},
	"三枚落ち":   {"1nsgkgsnl/9/ppppppppp", "-"},
	"七枚落ち":   {"3gkgs2/9/ppppppppp", "-"},
	"九枚落ち":   {"4kg3/9/ppppppppp", "-"},
	"歩三兵":    {"4k4/9/9", "3p"},
	"裸玉":     {"4k4/9/9", "-"},
	"トンボ":    {"4k4/1r5b1/ppppppppp", "-"},
	"トンボ＋香":  {"l3k3l/1r5b1/ppppppppp", "-"},
	"トンボ＋桂香": {"ln2k2nl/1r5b1/ppppppppp", "-"},
	"太閤落ち":   {"lnsgkgsnl/1r5b1/p1ppppppp", "-"},
	"香得":     {"lnsgkgsn1/1r5b1/ppppppppp", "L"},
	"兩香得":    {"1nsgkgsn1/1r5b1/ppppppppp", "2L"},
	"角得":     {"lnsgkgsnl/1r7/ppppppppp", "B"},
	"飛車得":    {"lnsgkgsnl/7b1/ppppppppp", "R"},
	"飛香得":    {"lnsgkgsn1/7b1/ppppppppp", "RL"},
	"二枚得":    {"lnsgkgsnl/9/ppppppppp", "RB"},
	"三枚得":    {"1nsgkgsnl/9/ppppppppp", "RBL"},
	"四枚得":    {"1nsgkgsn1/9/ppppppppp", "RB2L"},
	"五枚得":    {"2sgkgsn1/9/ppppppppp", "RBN2L"},
	"六枚得":    {"2sgkgs2/9/ppppppppp", "RB2N2L"},
	"七枚得":    {"3gkgs2/9/ppppppppp", "RBS2N2L"},
	"八枚得":    {"3gkg3/9/ppppppppp", "RB2S2N2L"},
	"九枚得":    {"4kg3/9/ppppppppp", "RBG2S2N2L"},
}

// lishogiStart returns nil unless name is one of lishogiHandicaps. An odd number
// of pieces can be given up on either side, so such a name counts only if the
// game's site is lishogi.
func lishogiStart(name, site string) *position.Setup {
	h, ok := lishogiHandicaps[name]
	if !ok || strings.HasSuffix(name, "枚落ち") && !strings.Contains(site, "lishogi") {
		return nil
	}
	pos, err := position.Parse(h.ranks + "/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w " + h.hands + " 1")
	if err != nil {
		panic(err)
	}
	return new(pos.Setup())
}
