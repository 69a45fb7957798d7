package shogi

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestColor(t *testing.T) {
	for text, c := range map[string]Color{"b": 0, "black": 0, "w": 1, "white": 1} {
		assert.Equal(t, c, must(ParseColor(text)))
	}
	assert.Equal(t, White, Black.Opponent())
	assert.Equal(t, Black, White.Opponent())
	assert.Equal(t, "black", Black.String())
	assert.Equal(t, "white", White.String())
	assert.Equal(t, "Color(2)", Color(2).String())
	checkFromInt(t, ColorFromInt, between(0, 1))
	checkRefused(t, ParseColor, "", "x", "b ")
}
