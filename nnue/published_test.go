package nnue_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
)

func load(file []byte, options nnue.Options) (*nnue.Network, error) {
	return nnue.Load(bytes.NewReader(file), int64(len(file)), options)
}

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

func TestOutputsAreYaneuraOus(t *testing.T) {
	for _, row := range cases.Table("nnue-networks.tsv") {
		name := row.Get("network")
		t.Run(name, func(t *testing.T) {
			file := publishedFile(t, name)
			sum := sha256.Sum256(file)
			require.Equal(t, row.Get("sha256"), hex.EncodeToString(sum[:]))
			network, err := load(file, nnue.Options{})
			require.NoError(t, err)
			backendtest.Each(t, func(t *testing.T) {
				evaluator := network.NewEvaluator()
				for _, c := range cases.Table("nnue.tsv") {
					require.Equal(t, c.Int(name), evaluator.Raw(parse(t, c.Get("sfen"))), c.Get("sfen"))
				}
			})
		})
	}
}

func publishedFile(t *testing.T, name string) []byte {
	t.Helper()
	for _, shape := range seednet.Usual {
		if shape.String() == name {
			if testing.Short() && shape.Family != "kp" {
				t.Skip("it takes up to 300 MiB")
			}
			return seednet.New(shape, 1).Bytes()
		}
	}
	require.Equal(t, "trained", name)
	path := os.Getenv("IDATEN_TRAINED_NETWORK")
	if path == "" {
		t.Skip("IDATEN_TRAINED_NETWORK names no file")
	}
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	return file
}
