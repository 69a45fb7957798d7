package shogi

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMoveType(t *testing.T) {
	assert.Zero(t, Normal)
	assert.Equal(t, "normal promotion drop MoveType(3)", fmt.Sprint(Normal, Promotion, Drop, MoveType(3)))
	checkFromInt(t, MoveTypeFromInt, between(0, 2))
}
