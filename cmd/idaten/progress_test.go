package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestProgressWithoutATotalIsACount(t *testing.T) {
	var screen strings.Builder
	p := progress{w: &screen, label: "encode", first: -1} // started long ago
	p.set(4321, -1)
	assert.Contains(t, screen.String(), "4321")
	assert.NotContains(t, screen.String(), "resumed")
}

func TestNoProgressOffATerminal(t *testing.T) {
	assert.Nil(t, newProgress(new(strings.Builder), "encode"))
}
