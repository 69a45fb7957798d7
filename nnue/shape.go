package nnue

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi/internal/core/layers"
)

// A shape is a family with the sizes of its layers.
type shape struct {
	*family
	width int // of each player's accumulator
	a, b  int // the outputs of the first and second layer
}

// String is the form that parseShape reads, which is how YaneuraOu names its editions.
func (s shape) String() string {
	if s.sfnn {
		return fmt.Sprintf("%s_%d-%d-%d", s.name, s.width, s.a, s.b)
	}
	return fmt.Sprintf("%s_%dx2-%d-%d", s.name, s.width, s.a, s.b)
}

var shapeText = regexp.MustCompile(`^([a-z0-9_]+)_(\d{1,9})(?:x2)?[-_](\d{1,9})[-_](\d{1,9})$`)

func parseShape(text string) (shape, error) {
	parts := shapeText.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return shape{}, fmt.Errorf("invalid shape %.40q: want one like halfkp_256x2-32-32 or sfnn_1536-15-32", text)
	}
	i := slices.IndexFunc(families, func(f *family) bool { return f.name == parts[1] })
	if i < 0 {
		return shape{}, fmt.Errorf("unknown family %.40q: %s", parts[1], knownFamilies)
	}
	return newShape(families[i], parts[2], parts[3], parts[4])
}

// newShape takes sizes of at most nine digits.
func newShape(f *family, width, a, b string) (shape, error) {
	s := shape{family: f}
	s.width, _ = strconv.Atoi(width)
	s.a, _ = strconv.Atoi(a)
	s.b, _ = strconv.Atoi(b)
	switch {
	case s.width == 0 || s.width > layers.MaxWidth || s.width%layers.WidthStep != 0:
		return shape{}, fmt.Errorf("shape %v: the width must be a multiple of %d, up to %d", s, layers.WidthStep, layers.MaxWidth)
	case min(s.a, s.b) == 0 || max(s.a, s.b) > layers.MaxOutputs:
		return shape{}, fmt.Errorf("shape %v: a layer must have 1 to %d outputs", s, layers.MaxOutputs)
	}
	return s, nil
}

// The parts of a description, such as
//
//	Features=K+P[1710->256x2],Network=AffineTransform[1<-32](...[32<-32](...[32<-512](...)))
//	...Features=HalfKA2(Friend)[131949->1024x2],Network=SFNN_HALFKA2_1024_7_64_K3K3{LayerStack=9}
var (
	featuresText = regexp.MustCompile(`Features=([^\[]{1,60})\[(\d{1,9})->(\d{1,9})x2\]`)
	layerText    = regexp.MustCompile(`\[(\d{1,9})<-\d+\]`)
	stackText    = regexp.MustCompile(`(?i)Network=SFNN[^{]*?(?:[-_]\d+[-_](\d{1,3})[-_](\d{1,3})(?:[-_]([^{]*))?)?(?:\{LayerStack=(\d+)\}|$)`)
	// otherArithmetic marks a network that is laid out like a halfkp or kp, but is worked out differently.
	otherArithmetic = regexp.MustCompile(`(?i)SCReLU|SqrClippedReLU|Pairwise|\(Enemy\)`)
)

// chessRows are the numbers of rows in Stockfish's networks, which share the format.
var chessRows = []string{"41024", "45056", "22528"}

var errChess = errors.New("this is a network for chess, not for shogi")

// describedShape reads the shape from a file's description.
func describedShape(text string) (shape, error) {
	features := featuresText.FindStringSubmatch(text)
	if features == nil {
		return shape{}, fmt.Errorf("its description, %.60q, gives no shape: %s", text, giveShape)
	}
	name, rows, width := features[1], features[2], features[3]
	if slices.Contains(chessRows, rows) {
		return shape{}, errChess
	}
	i := slices.IndexFunc(families, func(f *family) bool { return strconv.Itoa(f.rows()) == rows })
	if i < 0 {
		return shape{}, fmt.Errorf("unknown family %q with %s rows: %s. If the description is wrong, %s", name, rows, knownFamilies, giveShape)
	}
	a, b, err := describedLayers(text, families[i])
	var s shape
	if err == nil {
		s, err = newShape(families[i], width, a, b)
	}
	if err != nil {
		return shape{}, fmt.Errorf("%w. If the description is wrong, %s", err, giveShape)
	}
	return s, nil
}

func describedLayers(text string, f *family) (a, b string, err error) {
	stack, sizes := stackText.FindStringSubmatch(text), layerText.FindAllStringSubmatch(text, -1)
	switch other := otherArithmetic.FindString(text); {
	case !f.sfnn && other != "":
		return "", "", fmt.Errorf("unknown family: its description has %q, which %s does not use", other, f.name)
	case !f.sfnn && len(sizes) == 3: // from the last layer inwards
		return sizes[2][1], sizes[1][1], nil
	case !f.sfnn || stack == nil:
		return "", "", errors.New("unknown family: its description has other layers than these features are known with")
	case stack[3] != "" && !strings.EqualFold(stack[3], "k3k3") || stack[4] != "" && stack[4] != strconv.Itoa(sfnnStacks):
		return "", "", errors.New("unknown family: only the SFNN that picks one of 9 stacks by the kings' ranks is known")
	case stack[1] == "": // the first SFNN names only its width
		return "15", "32", nil
	}
	return stack[1], stack[2], nil
}

// giveShape ends each error that a shape from the user could cure.
const giveShape = "give the shape with --shape (in a program, Options.Shape)"

// A layerSize is the inputs and outputs of a dense layer.
type layerSize struct{ inputs, outputs int }

// storedInputs is the length of an output's weights in a file, which pads them.
func (l layerSize) storedInputs() int { return (l.inputs + 31) &^ 31 }

func (s shape) layerSizes() [3]layerSize {
	if s.sfnn {
		return [3]layerSize{{s.width, s.a + 1}, {2 * s.a, s.b}, {s.b, 1}}
	}
	return [3]layerSize{{2 * s.width, s.a}, {s.a, s.b}, {s.b, 1}}
}

// stacksSize is the bytes of a file that follow the accumulator's weights.
func (s shape) stacksSize() int64 {
	size := hashSize
	for _, l := range s.layerSizes() {
		size += l.outputs * (4 + l.storedInputs())
	}
	return int64(size * s.stacks())
}
