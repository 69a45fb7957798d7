package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWildcardsNeedNoShell(t *testing.T) {
	t.Chdir(tempFolder(t, map[string]string{
		"a.kif": shortKIF, "B.KIF": shortKIF, "._a.kif": "x", "[1]/c.kif": shortKIF, "-d.csa": threeCSA,
		"x.hcpe": "", "y.hcpe": "", "p5e": "",
	}))
	for args, want := range map[string]string{
		"games *.kif --json ?.csa":          "games B.KIF a.kif --json ?.csa",
		"games --json [1]/*.kif */c.kif":    "games --json [1]/c.kif [1]/c.kif",
		"merge *.csa":                       "merge ./-d.csa",
		"bench compare ?.hcpe":              "bench compare x.hcpe y.hcpe",
		"convert --out *.kif a*":            "convert --out *.kif a.kif",
		"show --game=a* --format":           "show --game a.kif --format",
		"show --game *.kif":                 "show --game *.kif",
		"records dedup x* --exclude *.hcpe": "records dedup x.hcpe --exclude x.hcpe --exclude y.hcpe",
		"book x* moves P*5e":                "book x.hcpe moves P*5e",
		"moves startpos moves P*5e":         "moves startpos moves P*5e",
	} {
		got := expandWildcards(newRootCommand(io.Discard), strings.Fields(args))
		assert.Equal(t, want, filepath.ToSlash(strings.Join(got, " ")))
	}
	assert.Equal(t, 2, strings.Count(idaten(t, "games", "*.kif").ok(t), "resignation"))
	idaten(t, "games", "*.ki2").fails(t, statusFailure, "*.ki2: no file matches")
}
