package bench

import (
	"context"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/position"
)

func TestWorkloadsGiveTheKnownResults(t *testing.T) {
	// These run the same code as the rest, for seconds.
	tooLong := regexp.MustCompile(`^(list|plain-count)/(matsuri|game)$`)
	if testing.Short() {
		tooLong = regexp.MustCompile(`^(list|count|plain-count|play)/(start|matsuri|game)|^(list|plain-count)/|planes|walk/|repetition`)
	}
	all, fingerprints := workloads(), map[string]string{}
	backendtest.Each(t, func(t *testing.T) {
		for _, w := range all {
			if tooLong.MatchString(w.name) || w.like == evalGroup { // which has a test of its own
				continue
			}
			job := w.prepare()
			require.NoError(t, job.pass(t.Context()), w.name)
			got, fingerprint := job.summarize()
			assert.Equal(t, known[w.name], got, w.name)
			if first, ok := fingerprints[w.name]; ok {
				assert.Equal(t, first, fingerprint, w.name)
			}
			fingerprints[w.name] = fingerprint
		}
	})
}

func TestOutputsOfAPassAreReadOnce(t *testing.T) {
	kept := regexp.MustCompile(`^play/max-moves|legal-all/count|check$|check-|exchange|in-one|^bitboard/|labels`)
	for _, w := range workloads() {
		if kept.MatchString(w.name) {
			job := w.prepare()
			require.NoError(t, job.pass(t.Context()))
			job.summarize()
			again, _ := job.summarize()
			assert.NotEqual(t, known[w.name], again, w.name)
		}
	}
}

func TestOnlyTheFingerprintCoversOrder(t *testing.T) {
	summarize := func(values ...uint16) (digest, string) {
		return (&job{outputs: func(emit func(uint64)) { emitAll(emit, values) }}).summarize()
	}
	digest1, fingerprint1 := summarize(1, 2, 3)
	digest2, fingerprint2 := summarize(1, 3, 2)
	assert.Equal(t, "3:14", digest1.String())
	assert.Equal(t, digest1, digest2)
	assert.NotEqual(t, fingerprint1, fingerprint2)
}

func TestPlainCountStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := new(plainCounter).count(ctx, position.Start(), 12)
	assert.ErrorIs(t, err, context.Canceled)
}
