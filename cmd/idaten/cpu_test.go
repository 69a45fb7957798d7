package main

import (
	"context"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/check/selfcheck"
)

func TestCPUSaysWhatIsInUseAndWhy(t *testing.T) {
	t.Setenv("IDATEN_BACKEND", "")
	_, reason := bitboard.DefaultBackend()
	assert.Equal(t, []cpuAnswer{{
		Processor: bitboard.Processor(), Architecture: runtime.GOARCH, Features: bitboard.Features(),
		Backends: names(bitboard.Backends()), Backend: bitboard.CurrentBackend().String(), Reason: reason,
	}}, decodeLines[cpuAnswer](t, idaten(t, "cpu", "--json").ok(t)))
	assert.Contains(t, idaten(t, "cpu", "--backend", "generic").ok(t), "\nbackend: generic\nreason: chosen with --backend; the default is ")
	idaten(t, "cpu", "startpos").fails(t, statusUsage, "startpos")
}

func TestCPUCheckPasses(t *testing.T) {
	if testing.Short() {
		t.Skip("package selfcheck runs the same check")
	}
	var want string
	for _, b := range bitboard.Backends() {
		want += fmt.Sprintf("%-8v %v\n", b, selfcheck.Expected)
	}
	want += fmt.Sprintf("ok: 2552 positions, move order version %d\n", corpus.OrderVersion)
	assert.Equal(t, want, idaten(t, "cpu", "--check").ok(t))
}

func TestCPUCheckFailsWithThePosition(t *testing.T) {
	t.Cleanup(func() { runSelfCheck = selfcheck.Run })
	runSelfCheck = func(context.Context) (selfcheck.Result, error) {
		return selfcheck.Result{Positions: 9, Backends: []selfcheck.BackendResult{
			{Backend: bitboard.NEON, Fingerprint: 0xbad, Position: corpus.Matsuri, Probe: "mode checks"},
			{Backend: bitboard.Generic, Fingerprint: selfcheck.Expected},
		}}, nil
	}
	out := idaten(t, "cpu", "--check")
	out.fails(t, statusFailure, "neon differs from generic in mode checks, at "+corpus.Matsuri)
	assert.Contains(t, out.stdout, "neon     0000000000000bad  differs in mode checks, at "+corpus.Matsuri+"\n")
	assert.Contains(t, out.stdout, "\nFAILED: ")

	out = idaten(t, "cpu", "--check", "--json")
	assert.Equal(t, statusFailure, out.status)
	assert.JSONEq(t, fmt.Sprintf(`{"ok": false, "order_version": %d, "positions": 9, "backends": [
		{"backend": "neon", "fingerprint": "0000000000000bad", "position": %q, "differs_in": "mode checks"},
		{"backend": "generic", "fingerprint": "%v"}]}`, corpus.OrderVersion, corpus.Matsuri, selfcheck.Expected), out.stdout)
}
