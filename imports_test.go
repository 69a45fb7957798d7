package shogi_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/idaten-go/shogi"

// levels lists the module's folders from the bottom up. A package may import its
// own level and those below it. The longest folder that holds a package places it.
var levels = [][]string{
	{".", "bitboard", "cache", "internal/core/raymask"}, // bitboard shares raymask with the generators
	{"internal/core"},
	{"position", "movegen"},
	{"internal/sys", "internal/textio", "internal/glyph"},
	{"mate", "nnue"},
	{"game"},
	{"policy", "record"},
	{"kifu", "diagram", "book"},
	{"usi", "dataset"},
	{"internal/check", "perft", "bench"},
	{"cmd", "examples"},
	{"internal/testkit"}, // last, so that only tests can import it
}

// outsiders is what a package may pull in from other modules. One that is not
// listed has no limit.
var outsiders = func() map[string][]string {
	allowed := map[string][]string{}
	for _, pkg := range []string{".", "bitboard", "position", "movegen", "nnue", "mate", "game", "policy", "record"} {
		allowed[pkg] = []string{"golang.org/x/sys/cpu"}
	}
	for _, pkg := range []string{"kifu", "book"} {
		allowed[pkg] = []string{"golang.org/x/sys/cpu", "golang.org/x/text"}
	}
	return allowed
}()

func isUnder(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

// levelOf returns -1 for a package that has no level.
func levelOf(pkg string) int {
	level, longest := -1, 0
	for i, folders := range levels {
		for _, folder := range folders {
			if isUnder(pkg, folder) && len(folder) > longest {
				level, longest = i, len(folder)
			}
		}
	}
	return level
}

// An importGraph gives the imports of each package of the module, which it names
// by its folder. Any other package has its import path.
type importGraph map[string][]string

// readImports reads every file but the tests, whatever platform it is for.
func readImports(t *testing.T) importGraph {
	t.Helper()
	graph := importGraph{}
	require.NoError(t, filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (name == "asm" || entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return filepath.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(filepath.ToSlash(name))
		imports := graph[pkg]
		for _, spec := range file.Imports {
			imports = append(imports, path.Clean(strings.Replace(strings.Trim(spec.Path.Value, `"`), module, ".", 1)))
		}
		graph[pkg] = imports
		return nil
	}))
	return graph
}

// pulledIn returns what pkg imports, itself or through the module's other packages.
func (g importGraph) pulledIn(pkg string) []string {
	all := []string{pkg}
	for i := 0; i < len(all); i++ {
		for _, imported := range g[all[i]] {
			if !slices.Contains(all, imported) {
				all = append(all, imported)
			}
		}
	}
	return all[1:]
}

// faults returns a line for each rule that the graph breaks.
func (g importGraph) faults() (faults []string) {
	for _, pkg := range slices.Sorted(maps.Keys(g)) {
		if levelOf(pkg) < 0 {
			faults = append(faults, pkg+" has no level")
			continue
		}
		for _, imported := range g[pkg] {
			_, isOurs := g[imported]
			switch {
			case imported == "C":
				faults = append(faults, pkg+" uses cgo")
			case isOurs && levelOf(imported) > levelOf(pkg):
				faults = append(faults, pkg+" imports "+imported+", which is above it")
			case isOurs && isUnder(pkg, "examples") && strings.Contains(imported, "internal"):
				faults = append(faults, pkg+" imports "+imported+", which is not exported")
			}
		}
		allowed, isLimited := outsiders[pkg]
		for _, imported := range g.pulledIn(pkg) {
			host, _, _ := strings.Cut(imported, "/")
			isOutside := host != "." && strings.Contains(host, ".")
			if isLimited && isOutside && !slices.ContainsFunc(allowed, func(a string) bool { return isUnder(imported, a) }) {
				faults = append(faults, pkg+" pulls in "+imported)
			}
		}
	}
	return faults
}

func TestImportsKeepToTheLevels(t *testing.T) {
	assert.Empty(t, readImports(t).faults())
}

func TestMovegenPullsInOnlyTheCore(t *testing.T) {
	graph := readImports(t)
	ours := slices.DeleteFunc(graph.pulledIn("movegen"), func(pkg string) bool { return graph[pkg] == nil || isUnder(pkg, "internal") })
	assert.ElementsMatch(t, []string{".", "bitboard", "position"}, ours)
	for _, pkg := range []string{"internal/sys/atomicfile", "internal/check/corpus", "internal/sys/process"} {
		assert.NotContains(t, graph.pulledIn("movegen"), pkg)
	}
}

func TestEachImportRuleCanFail(t *testing.T) {
	assert.Equal(t, []string{
		"cmd/idaten imports internal/testkit/oracle, which is above it",
		"examples/engine imports internal/core/board, which is not exported",
		"extra has no level",
		"mate uses cgo",
		"movegen imports mate, which is above it",
		"record pulls in golang.org/x/text/transform",
	}, importGraph{
		"cmd/idaten":              {"internal/testkit/oracle", "github.com/spf13/cobra"},
		"examples/engine":         {"internal/core/board"},
		"extra":                   nil,
		"internal/core/board":     {"golang.org/x/text/transform"},
		"internal/testkit/oracle": nil,
		"kifu":                    {"record", "fmt"},
		"mate":                    {"C"},
		"movegen":                 {"mate"},
		"record":                  {"internal/core/board"},
	}.faults())
}
