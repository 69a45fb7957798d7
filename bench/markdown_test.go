package bench

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMarkdown(t *testing.T) {
	x86 := reportOf("x86", own("list/start", "avx2", 0.5), other("list/start", "p", 1), own("w", "avx2", 1))
	arm := reportOf("arm", own("w", "neon", 1, 2, 4), own("list/start", "neon", 1, 1, 1))
	arm.Processor, arm.Arch, arm.Results[0].Fingerprint = "", "arm64", "f2"
	assert.Equal(t, `## Idaten benchmarks

**Failed.**

- The fingerprint of w is f2 on neon in arm, but f1 on avx2 in x86.

| report | machine | build | rounds |
|---|---|---|--:|
| x86 | Chip, linux/amd64, go1.26 | v1.0.0 | 1 |
| arm | unknown processor, linux/arm64, go1.26 | v1.0.0 | 3 |

### Speed in x86 as a multiple of the fastest like peer's

| workload | fastest peer | avx2 |
|---|---|--:|
| list/start | p | 2.00x |

### Millions a second: median and spread

| workload | unit | x86 avx2 | x86 p | arm neon |
|---|---|--:|--:|--:|
| list/start | node | 2.00 | 1.00 | 1.00 ±0% |
| w | node | 1.00 |  | 0.500 ±75% |
`, written(t, compared(t, CompareOptions{}, x86, arm).WriteMarkdown))

	race := written(t, compared(t, CompareOptions{}, raceReport()).WriteMarkdown)
	assert.Contains(t, race, "**Passed.**")
	assert.Contains(t, race, "- In race, slow on list/game counted 1000001 nodes, not 1000000.")
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	const name = "a|b\\|\n# <b>*c*_`d`_ [e](http://f) WWW.g &lt; $h$ ~i~ @j\x1b"
	const want = "a\\|b\\\\\\| \\# \\<b\\>\\*c\\*\\_\\`d\\`\\_ \\[e\\](http\\://f) WWW\\.g \\&lt; \\$h\\$ \\~i\\~ \\@j "
	assert.Equal(t, want, escape(name))
	markdown := written(t, everywhere(t, name).WriteMarkdown)
	assert.Contains(t, markdown, want)
	assert.NotContains(t, markdown, "<b>")
}

// everywhere is a failed comparison with name in every text of a report.
func everywhere(t *testing.T, name string) *Comparison {
	t.Helper()
	odd := Result{Workload: "list/start", Backend: name, Items: 2, Unit: name, Fingerprint: name, Seconds: []float64{1}}
	r := reportOf(name, odd, other("list/start", name+"2", 1), own("list/"+name, "avx2", 1))
	r.Processor, r.Build, r.Go, r.OS, r.Arch = name, name, name, name, name
	return compared(t, CompareOptions{}, raceReport(), r)
}
