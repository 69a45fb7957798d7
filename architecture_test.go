package shogi_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheDocsListEveryImport(t *testing.T) {
	text, err := os.ReadFile("docs/architecture.md")
	require.NoError(t, err)
	_, table, _ := strings.Cut(string(text), "\n## Packages")
	table, _, _ = strings.Cut(table, "\n## ")
	toFolders := strings.NewReplacer("`shogi`", ".", "`", "", " *", " internal/", "*", "", ",", "")
	documented := importGraph{}
	for _, cells := range regexp.MustCompile(`(?m)^\|( [^\w\s]\S+) \|.*\|(.*)\|`).FindAllStringSubmatch(table, -1) {
		pkg := strings.TrimSpace(toFolders.Replace(cells[1]))
		documented[pkg] = slices.Sorted(strings.FieldsSeq(toFolders.Replace(cells[2])))
	}

	graph, actual := readImports(t), importGraph{}
	for pkg, imports := range graph {
		if isUnder(pkg, "cmd") || isUnder(pkg, "examples") || isUnder(pkg, "internal/testkit") {
			continue
		}
		ours := slices.DeleteFunc(slices.Clone(imports), func(imported string) bool { _, found := graph[imported]; return !found })
		actual[pkg] = slices.Compact(slices.Sorted(slices.Values(ours)))
	}
	assert.Equal(t, actual, documented, "update the table of docs/architecture.md")
}
