package main

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bitboard"
)

func TestTheBackendFlag(t *testing.T) {
	usable := joinNames(bitboard.Backends(), ", ")
	for b := bitboard.Generic; b <= bitboard.NEON; b++ {
		out := idaten(t, "--backend", strings.ToUpper(b.String()), "cpu")
		if slices.Contains(bitboard.Backends(), b) {
			assert.Contains(t, out.ok(t), "\nbackend: "+b.String()+"\n")
		} else {
			out.fails(t, statusUsage, "cannot run here: choose from "+usable)
		}
	}
	idaten(t, "moves", "--backend", "avx512").fails(t, statusUsage, `--backend: unknown back end "avx512": choose from `+usable)
}

// The library reads IDATEN_BACKEND as the program starts, so testing it takes a
// new process. Given this first argument, the test binary is the command.
const asCommandArgument = "-as-idaten"

func init() {
	if len(os.Args) > 1 && os.Args[1] == asCommandArgument {
		os.Args = slices.Delete(os.Args, 1, 2)
		main()
	}
}

func TestTheBackendVariable(t *testing.T) {
	if testing.Short() || runtime.GOARCH == "wasm" {
		t.Skip("an emulated test binary cannot run itself")
	}
	self, err := os.Executable()
	require.NoError(t, err)
	withVariable := func(value string, args ...string) outcome {
		var stdout, stderr strings.Builder
		cmd := exec.Command(self, append([]string{asCommandArgument}, args...)...)
		cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "IDATEN_BACKEND="+value), &stdout, &stderr
		require.NoError(t, cmd.Start())
		_ = cmd.Wait() // the status tells
		return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
	assert.Contains(t, withVariable("generic", "cpu").ok(t), "\nbackend: generic\nreason: chosen with IDATEN_BACKEND")
	withVariable("avx512", "moves").fails(t, statusUsage, `IDATEN_BACKEND: unknown back end "avx512": choose from `)
	for _, args := range [][]string{{"help", "perft"}, {"completion", "bash"}, {"__complete", "moves", "--mode", ""}} {
		assert.NotEmpty(t, withVariable("avx512", args...).ok(t))
	}
	assert.Contains(t, withVariable("avx512", "cpu", "--backend", "generic").ok(t), "chosen with --backend")
}

func TestVersionAndHelp(t *testing.T) {
	assert.Regexp(t, `^idaten version \S+\n$`, idaten(t, "--version").ok(t))
	overview := idaten(t).ok(t)
	for _, cmd := range newRootCommand(io.Discard).Commands() {
		command := cmd
		name := command.Name()
		assert.Equal(t, !command.Hidden, strings.Contains(overview, "\n  "+name+" "), "whether the overview lists %s", name)
		assert.Contains(t, idaten(t, name, "--help").ok(t), "idaten "+name)
	}
}

func TestUnknownCommandsAndFlags(t *testing.T) {
	idaten(t, "move").fails(t, statusUsage, `unknown command "move"`)
	idaten(t, "help", "move").fails(t, statusUsage, `unknown command "move"`)
	idaten(t, "completion").fails(t, statusUsage, "name a shell")
	idaten(t, "completion", "tcsh").fails(t, statusUsage, "name a shell")
	idaten(t, "moves", "--fast").fails(t, statusUsage, "Run 'idaten moves --help'")
	idaten(t, "moves", "--mode").fails(t, statusUsage, "needs an argument")
}

func TestCompletion(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		assert.Contains(t, idaten(t, "completion", shell).ok(t), "idaten", shell)
	}
	for flag, value := range map[string]string{"--backend": "generic", "--mode": "quiet-checks-all", "--to": "5e"} {
		assert.Contains(t, strings.Fields(idaten(t, "__complete", "moves", flag, "").ok(t)), value)
	}
}
