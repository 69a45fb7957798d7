package bench

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/idaten-go/shogi/internal/check/corpus"
)

// MaxPositions is the most positions that [Options] may give.
const MaxPositions = 100_000

// Corpus identifies the positions that a report's workloads ran on.
type Corpus struct {
	// Name is "built-in", or [Options.PositionsName].
	Name      string `json:"name"`
	Positions int    `json:"positions"`
	// Hash covers the positions and their order, but not their move numbers.
	// Reports can be compared only if it is the same.
	Hash string `json:"hash"`
}

func newCorpus(name string, sfens []string) *Corpus {
	hash := fnv.New64a()
	for _, sfen := range sfens {
		fmt.Fprintln(hash, sfen[:strings.LastIndexByte(sfen, ' ')])
	}
	return &Corpus{name, len(sfens), fmt.Sprintf("%016x", hash.Sum64())}
}

// builtInCorpus describes corpus.Game, which never changes.
var builtInCorpus = Corpus{"built-in", 1000, "9e727d5e984bf6fa"}

// corpus is what the report ran on. One that names none ran on the built-in positions.
func (r *Report) corpus() Corpus { return *cmp.Or(r.Corpus, &builtInCorpus) }

func (c Corpus) describe() string {
	return fmt.Sprintf("%s (%d positions, hash %s)", c.Name, c.Positions, c.Hash)
}

// ownCorpusNote names the corpus, unless it is the built-in one.
func (r *Report) ownCorpusNote() (note string, own bool) {
	c := r.corpus()
	return "Corpus: " + c.describe(), c.Hash != builtInCorpus.Hash
}

// sfens is the positions that the corpus workloads run on.
func (o *Options) sfens() []string {
	if len(o.Positions) == 0 {
		return corpus.Game()
	}
	sfens := make([]string, len(o.Positions))
	for i, pos := range o.Positions {
		sfens[i] = pos.SFEN()
	}
	return sfens
}

func (o *Options) corpus() *Corpus {
	if len(o.Positions) == 0 {
		return newCorpus(builtInCorpus.Name, o.sfens())
	}
	return newCorpus(cmp.Or(o.PositionsName, "unnamed"), o.sfens())
}
