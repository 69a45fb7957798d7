package policy_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

// From a position to a network's input, and from its output to a move.
func Example() {
	pos, _ := position.Parse("startpos moves 7g7f")
	features1 := make([]float32, policy.Features1Planes*81)
	features2 := make([]float32, policy.Features2Planes*81)
	if err := policy.FloatPlanes(features1, features2, pos); err != nil {
		log.Fatal(err)
	}

	logits := make([]float32, policy.NumLabels) // the network's answer
	logits[59] = 5

	var list movegen.List
	movegen.Generate(pos, movegen.LegalAll, &list)
	p, err := policy.AppendSoftmax(nil, logits, list.Moves(), pos.Turn(), 1)
	if err != nil {
		log.Fatal(err)
	}
	best := slices.Index(p, slices.Max(p))
	fmt.Printf("%v %.2f\n", list.At(best), p[best])
	// Output: 3c3d 0.84
}

func ExampleLabelOf() {
	black, _ := shogi.ParseMove("7g7f")
	white, _ := shogi.ParseMove("3c3d")
	fmt.Println(policy.LabelOf(black, shogi.Black))
	fmt.Println(policy.LabelOf(white, shogi.White))
	fmt.Println(policy.LabelOf(shogi.NoMove, shogi.Black))
	// Output:
	// 59 <nil>
	// 59 <nil>
	// 0 the special move "none" has no label
}

func ExampleLabel_Compact() {
	for _, text := range []string{"7g7f", "P*5a"} {
		m, _ := shogi.ParseMove(text)
		label, _ := policy.LabelOf(m, shogi.Black)
		if compact, ok := label.Compact(); ok {
			fmt.Println(m, label, compact, compact.Label())
		} else {
			fmt.Println(m, label, "is never legal")
		}
	}
	// Output:
	// 7g7f 59 53 59
	// P*5a 1656 is never legal
}

func ExampleLabel_Move() {
	fmt.Println(policy.Label(304).Move(position.Start()))
	fmt.Println(policy.Label(0).Move(position.Start()))
	// Output:
	// 2h7h true
	// none false
}

func ExampleAppendLabels() {
	pos, _ := position.Parse("startpos moves 7g7f 3c3d")
	var list movegen.List
	movegen.Generate(pos, movegen.Captures, &list)

	var labels []policy.Label // or []policy.CompactLabel
	labels, err := policy.AppendLabels(labels, list.Moves(), pos.Turn())
	fmt.Println(list.Moves(), labels, err)
	// Output: [8h2b+] [982] <nil>
}

func ExampleLegalMask() {
	mask := make([]uint8, policy.NumLabels) // or NumCompactLabels
	err := policy.LegalMask(mask, position.Start())
	fmt.Println(mask[59], mask[60], err)
	// Output: 1 0 <nil>
}
