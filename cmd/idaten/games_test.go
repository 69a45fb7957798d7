package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"
)

const (
	shortKIF = "先手：甲(1500)\n後手：乙(1700)\n手合割：平手\n1 ７六歩(77) ( 0:01/00:00:01)\n*好手\n2 ３四歩(33)\n3 投了\n変化：2手\n2 ８四歩(83)\n"
	// threeCSA has a foul, a bad game and a game that goes on.
	threeCSA = "N+a\tb\nPI\n+\n+7775FU\n/\nPI\n+\n+7775FU\n-3334FU\n/\nPI\n+\n+2726FU\n"
)

// tempFolder writes files, whose names may have slashes, and returns their folder.
func tempFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

func TestGamesAsJSON(t *testing.T) {
	assert.JSONEq(t, `{"file": "-", "line": 1, "sfen": "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
		"moves": ["7g7f", "3c3d"], "foul": null, "all_moves": 3, "ending": "resignation", "winner": "white",
		"black": "甲(1500)", "white": "乙(1700)", "black_rating": 1500, "white_rating": 1700}`,
		idatenWithInput(t, shortKIF, "games", "--json", "--format", "kif", "-").ok(t))
	assert.Contains(t, idatenWithInput(t, threeCSA, "games", "--json", "--format", "csa", "-").stdout, `"moves":[],"foul":"7g7e","all_moves":1`)
}

func TestGamesAnswersAroundABadOne(t *testing.T) {
	out := idatenWithInput(t, threeCSA, "games", "--format", "csa", "-")
	out.fails(t, statusFailure, "1 of 3 games failed")
	assert.Equal(t, "-:1\ta b\t-\t0\tfoul\twhite\n"+
		"error: -: line 8: move 1 (+7775FU): 7g7e is illegal: the piece cannot get there\n"+
		"-:11\t-\t-\t1\t-\t-\n", out.stdout)

	empty := tempFile(t, "empty.kif", "")
	out = idaten(t, "games", "--json", "missing.kif", empty, tempFile(t, "a.pgn", "1. e4"), t.TempDir(), tempFile(t, "a.kif", shortKIF))
	out.fails(t, statusFailure, "4 of 5 games failed")
	answers := decodeLines[badGame](t, out.stdout)
	for i, cause := range []string{"missing.kif: ", "has no game", "give --format", "has no game files", ""} {
		assert.Contains(t, answers[i].Error, cause)
	}
	assert.Equal(t, empty, answers[1].File)

	pasted := tempFile(t, "pasted.txt", shortKIF)
	idaten(t, "games", pasted).fails(t, statusFailure, "unless --format names another")
	assert.Contains(t, idaten(t, "games", pasted, "--format", "kif").ok(t), "resignation")
}

func TestGamesWalksFoldersAndFilters(t *testing.T) {
	dir := tempFolder(t, map[string]string{
		"a.KIF": shortKIF, "sub/b.txt": "startpos moves 7g7f\n7k1/9/7P1/9/9/9/9/9/9 b G 1 moves G*2b\n",
		"README.txt": "Some games.\n", "photo.png": "x", "._a.kif": "x", ".git/c.kif": "x",
	})
	for flags, want := range map[string]string{
		"": "a.KIF b.txt b.txt", "--format usi": "b.txt b.txt", "--min-rating 1500": "a.KIF", "--min-rating 1501": "",
		"--max-rating 1700": "a.KIF", "--max-rating 1699": "", "--min-moves 2": "a.KIF", "--max-moves 1": "b.txt b.txt",
		"--max-moves 0": "", "--ending mate,resignation": "a.KIF b.txt", "--ending unknown": "b.txt",
	} {
		var got []string
		for _, a := range decodeLines[gameAnswer](t, idaten(t, append(strings.Fields("games --json "+flags), dir)...).ok(t)) {
			got = append(got, filepath.Base(a.File))
		}
		assert.Equal(t, want, strings.Join(got, " "), flags)
	}
	for _, flags := range []string{"--ending tsumi", "--format pgn", "--encoding klingon", "--min-moves 2 --max-moves 1", "--max-rating 0"} {
		idaten(t, append(strings.Fields("games "+flags), dir)...).fails(t, statusUsage, strings.Fields(flags)[0])
	}
}

func TestEncodingOverrules(t *testing.T) {
	text, err := japanese.EUCJP.NewEncoder().String("N+山田将棋\nPI\n+\n")
	require.NoError(t, err)
	path := tempFile(t, "euc.csa", text)
	assert.Contains(t, idaten(t, "games", path).stderr, "line 1: a name or comment is garbled; --encoding")
	assert.Contains(t, idaten(t, "games", "--encoding", "EUC-JP", path).ok(t), "山田将棋")
}

func TestGameGivesAnyCommandItsPosition(t *testing.T) {
	path := tempFile(t, "a.kif", shortKIF)
	for _, command := range []string{"moves", "show --json", "perft 2"} {
		for flags, text := range map[string]string{"": "moves 7g7f 3c3d", "--ply 0": "startpos", "--ply 1": "moves 7g7f"} {
			assert.Equal(t, idaten(t, append(strings.Fields(command), text)...).ok(t),
				idaten(t, append(strings.Fields(command+" "+flags), "--game", path)...).ok(t))
		}
	}
	idaten(t, "show", "--game", path, "--ply", "3").fails(t, statusFailure, "the game has 2 moves")
	idaten(t, "show", "--game", t.TempDir()).fails(t, statusFailure, "not a folder")
	idaten(t, "show", "--game", path, "startpos").fails(t, statusUsage, "only one of")
	idaten(t, "show", "--ply", "1").fails(t, statusUsage, "--ply goes with --game")
	idaten(t, "show", path).fails(t, statusFailure, "use --game")
	assert.Contains(t, idaten(t, "moves", "--game", tempFile(t, "a.csa", threeCSA)).stderr, "this is the first")
}

func TestShowAs(t *testing.T) {
	path := tempFile(t, "a.kif", shortKIF)
	for as, want := range map[string]string{"kanji": "V歩", "bod": "手数＝2", "csa": "P4 *  *  *  *  *  * -FU", "svg": ">乙(1700)</text>"} {
		out := idaten(t, "show", "--game", path, "--as", as).ok(t)
		assert.Contains(t, out, want)
		assert.NotContains(t, out, "sfen:")
		assert.Equal(t, out, decodeLines[showAnswer](t, idaten(t, "show", "--game", path, "--as", as, "--json").ok(t))[0].Diagram)
	}
	idaten(t, "show", "--as", "png").fails(t, statusUsage, "kanji, bod, csa or svg")
	idaten(t, "show", "--as", "bod", "--file", "-").fails(t, statusUsage, "--json")
}

func TestShowUnderARule(t *testing.T) {
	const handicap = "5+B+P2/K+P1+P+R+P3/+P+P+NPP4/9/9/9/2p+p+pgsg1/1+p1+n1+n1kg/9 w G2SNL3Psl3p 1"
	for _, c := range [][3]string{
		{"27", handicap, `"declaration":"lose","declaration_points":15,"ending":null`},
		{"27-handicap", handicap, `"declaration":"win","declaration_points":27`},
		{"24", "4K4/GGSS5/PPPPPP3/9/9/9/9/9/4k4 b RB6P 1", `"declaration":"draw","declaration_points":26`},
		{"try", "9/4K4/9/9/9/9/9/9/k8 b - 1 moves 5b5a", `"ending":"try","winner":"black"`},
		{"27", "moves" + strings.Repeat(" 5i5h 5a5b 5h5i 5b5a", 3), `"ending":"repetition","winner":"draw"`},
	} {
		assert.Contains(t, idaten(t, "show", "--json", "--declaration", c[0], c[1]).ok(t), c[2])
	}
	idaten(t, "show", "--declaration", "28").fails(t, statusUsage, "27-handicap")
}

func TestReportedRecords(t *testing.T) {
	const dir = "../../kifu/testdata/reports/"
	table, err := os.ReadFile(dir + "expected.tsv")
	require.NoError(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		name, fields, _ := strings.Cut(row, "\t")
		out := idaten(t, "games", "--json", dir+name)
		got := decodeLines[map[string]any](t, out.ok(t))
		require.Len(t, got, 1, name)
		assert.Empty(t, out.stderr, name)
		got[0]["moves"] = strings.Trim(fmt.Sprint(got[0]["moves"]), "[]")
		assert.Subset(t, got[0], decodeLines[map[string]any](t, fields)[0], name)
	}
	assert.Contains(t, idaten(t, "convert", dir+"last-character.csa", "--to", "kifu").ok(t), "*café")
	idaten(t, "convert", dir+"wave-dash.kifu", "--to", "kif").ok(t)
}

func TestAFoldersFileIsSkippedOnlyIfNothingInItLooksLikeAGame(t *testing.T) {
	const good = "startpos moves 7g7f\n"
	for _, c := range []struct {
		name, text string
		good, bad  int
	}{
		{"a.txt", "startpos moves 7g7e 3c3d\n" + good + good, 2, 1},
		{"a.txt", "My games\nof March\n" + good, 1, 1},
		{"a.txt", "pozition startpos moves 7g7f\n", 0, 1},
		{"a.json", `{"header":{},"moves":[{},{"mov` + "\n" + `{"header":{},"moves":[]}`, 1, 1},
		{"a.json", `{"header":{},"moves":[{},{"mov`, 0, 1},
		{"a.txt", "Each position is from startpos.\nSee https://example.org/a/b.\n", 0, 0},
		{"a.json", `{"name":"x","moves":["7g7f"]}`, 0, 0},
		{"a.txt", "1. Download them\n- or not\n| a | b |\n+1\n先手が勝った棋譜です\n", 0, 0},
		{"a.txt", "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n" + good, 1, 1},
		{"a.txt", "1 ７六歩(77)\n2 ３四歩(33)\n", 0, 1},
		{"a.txt", "My game\n▲７六歩 △３四歩\n", 0, 2},
		{"a.txt", "\x81\xa3\x82\x56\x98\x5a\x95\xe0\r\n", 0, 1}, // ▲７六歩 in Shift_JIS
		{"a.txt", "PI\n+\n+7776FU\n", 0, 1},
		{"a.txt", `{"header":{},"moves":[{}]}`, 0, 1},
	} {
		out := idaten(t, "games", tempFolder(t, map[string]string{c.name: c.text}))
		assert.Equal(t, []int{c.good + c.bad, c.bad, min(c.bad, 1)}, []int{strings.Count(out.stdout, "\n"), strings.Count(out.stdout, "error: "), out.status}, c.text)
		assert.Equal(t, c.good+c.bad == 0, strings.Contains(out.stderr, "skipped"), c.text)
	}
}
