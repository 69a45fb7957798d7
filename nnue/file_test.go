package nnue_test

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
)

var smallSFNN = seednet.Shape{Family: "sfnn", Width: 128, A: 15, B: 32}

// redescribed is the file with old replaced in its description, or all of it if old is empty.
func redescribed(file []byte, old, replacement string) []byte {
	end := 12 + binary.LittleEndian.Uint32(file[8:])
	if old != "" {
		replacement = strings.ReplaceAll(string(file[12:end]), old, replacement)
	}
	return slices.Concat(file[:8], binary.LittleEndian.AppendUint32(nil, uint32(len(replacement))), []byte(replacement), file[end:])
}

func patched(file []byte, at int, text string) []byte {
	return slices.Concat(file[:at], []byte(text), file[at+len(text):])
}

func TestFilesThatLoadAlike(t *testing.T) {
	n := seednet.New(small, 1)
	file := n.Bytes()
	for name, c := range map[string]struct {
		file  []byte
		shape string
	}{
		"a wrong hash":          {patched(file, 4, "oops"), ""},
		"padding that is not 0": {patched(file, len(file)-4, "oops"), ""},
		"a sparse layer":        {redescribed(file, "AffineTransform[8<-256]", "AffineTransformSparseInput[8<-256]"), ""},
		"no description":        {redescribed(file, "", ""), "kp_128x2-8-8"},
		"a wrong description":   {redescribed(file, "128x2", "256x2"), " KP_128X2_8_8 "},
	} {
		network, err := load(c.file, nnue.Options{Shape: c.shape})
		require.NoError(t, err, name)
		assert.Equal(t, slowRaw(n, position.Start()), network.NewEvaluator().Raw(position.Start()), name)
	}
}

func TestBadFilesAreRefusedWithTheirCauseAndLittleMemory(t *testing.T) {
	kp, sfnn := seednet.New(small, 1).Bytes(), seednet.New(smallSFNN, 1).Bytes()
	chess := redescribed(kp, "K+P[1710", "HalfKP(Friend)[41024")
	for _, c := range []struct {
		file        []byte
		shape, want string
	}{
		{nil, "", "empty"},
		{kp[:2], "", "cut short"},
		{kp[:10], "", "cut short"},
		{kp[:40], "", "cut short"},
		{kp[:len(kp)-1], "", "cut short.* kp_128x2-8-8, which is its description.*--shape"},
		{sfnn[:len(sfnn)/2], "", "cut short"},
		{sfnn[:len(sfnn)-1], "", "cut short"},
		{append(slices.Clone(kp), 0), "", "too long.*--shape"},
		{append(slices.Clone(sfnn), 0), "", "too long"},
		{redescribed(kp, "K+P[1710->128", "HalfKP(Friend)[125388->4096"), "", "cut short.*--shape"},
		{redescribed(sfnn, "128", "4096"), "", "cannot hold.*--shape"},
		{kp, "halfkp_4096x2-128-128", "cut short.*which is the one given"},
		{[]byte("PK\x03\x04"), "", "zip archive"},
		{[]byte("7z\xbc\xaf\x27\x1c"), "kp_128x2-8-8", "7z archive"},
		{[]byte("\x1f\x8b\x08"), "", "gzip archive"},
		{patched(make([]byte, 512), 257, "ustar"), "", "tar archive"},
		{[]byte("<!DOCTYPE html>"), "", "not an NNUE network.*DOCTYPE"},
		{patched(kp, 0, "\x20"), "", "for chess"},
		{chess, "", "for chess"},
		{chess, "kp_128x2-8-8", "for chess"},
		{patched(kp, 8, "\xff\xff\xff\xff"), "", "header is damaged"},
		{redescribed(kp, "", "my best"), "", "gives no shape.*--shape"},
		{redescribed(kp, "K+P[1710", "HalfKPE9(Friend)[1128492"), "", `unknown family "HalfKPE9.*--shape`},
		{redescribed(kp, "AffineTransform[1<-8]", ""), "", "unknown family.*other layers"},
		{redescribed(kp, "x2]", "x2]-SCReLU"), "", `unknown family.*"SCReLU".*--shape`},
		{redescribed(kp, "x2]", "x2]-Pairwise"), "", `unknown family.*"Pairwise"`},
		{redescribed(kp, "ClippedReLU", "SqrClippedReLU"), "", `unknown family.*"SqrClippedReLU"`},
		{redescribed(kp, "K+P[1710", "HalfKP(Enemy)[125388"), "", "unknown family.*Enemy"},
		{redescribed(sfnn, "Stack=9", "Stack=81"), "", "unknown family.*9 stacks"},
		{redescribed(sfnn, "SFNN-128", "SFNN_HALFKAHM2_128_15_32_HAND64"), "", "unknown family.*9 stacks"},
		{redescribed(kp, "128x2", "100x2"), "", "multiple of 128.*--shape"},
		{kp, "kp_4224x2-8-8", "up to 4096"},
		{kp, "kp_128x2-129-8", "1 to 128 outputs"},
		{kp, "kp_128x2-8-0", "1 to 128 outputs"},
		{kp, "kpp_128x2-8-8", `unknown family "kpp"`},
		{kp, "big", "invalid shape"},
	} {
		var err error
		assert.Less(t, allocated(func() { _, err = load(c.file, nnue.Options{Shape: c.shape}) }), uint64(1<<20), c.want)
		require.Error(t, err, c.want)
		assert.Regexp(t, c.want, err.Error())
	}
}

func TestDamagedCompressionIsRefused(t *testing.T) {
	file := seednet.New(smallSFNN, 1).Bytes()
	weights := bytes.LastIndex(file, []byte("LEB128")) + 6 + 4
	firstLong := weights + slices.IndexFunc(file[weights:], func(b byte) bool { return b >= 0x80 })
	for name, damaged := range map[string][]byte{
		"one value too many":   patched(file, firstLong, "\x00"),
		"one value too few":    patched(file, weights, "\x80"),
		"a value over 16 bits": patched(file, weights, "\x80\x80\x02"),
		"a value with no end":  patched(file, weights, "\x80\x80\x80\x80"),
	} {
		_, err := load(damaged, nnue.Options{})
		assert.ErrorContains(t, err, "the weights are damaged at byte", name)
	}
}

func TestNoDamageToAHeaderPanics(t *testing.T) {
	file, r := seednet.New(small, 1).Bytes(), rand.New(rand.NewPCG(1, 1))
	refused := 0
	for at := range 200 {
		was := file[at]
		file[at] = "0123456789[]<-\xff"[r.IntN(15)]
		if network, err := load(file, nnue.Options{}); err == nil {
			assert.Equal(t, small.String(), network.Shape())
		} else {
			refused++
		}
		file[at] = was
	}
	assert.Greater(t, refused, 20)
}

func TestOpen(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "nn.bin")
	_, err := nnue.Open(path, nnue.Options{})
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = nnue.Open(dir, nnue.Options{})
	require.ErrorContains(t, err, "is a folder")

	require.NoError(t, os.WriteFile(path, seednet.New(small, 1).Bytes(), 0o600))
	network, err := nnue.Open(path, nnue.Options{Scale: 24})
	require.NoError(t, err)
	assert.Equal(t, 24, network.Scale())
	for _, scale := range []int{-1, nnue.MaxScale + 1} {
		_, err = nnue.Open(path, nnue.Options{Scale: scale})
		assert.ErrorContains(t, err, "invalid scale")
	}
}
