// Command asm writes every assembly file of the module above it. Run it with
// "go -C asm generate".
package main

import (
	"fmt"
	"os"

	"github.com/idaten-go/shogi/asm/bitboards"
	"github.com/idaten-go/shogi/asm/cpuid"
	"github.com/idaten-go/shogi/asm/kernels"
	"github.com/idaten-go/shogi/asm/layers"
	"github.com/idaten-go/shogi/asm/planes"
	"github.com/idaten-go/shogi/asm/prefetch"
	"github.com/idaten-go/shogi/asm/queries"
	"github.com/idaten-go/shogi/asm/scan"
)

// The generators import the module, and with purego need no assembly. So generate
// a new kernel first, and only then call it.
//go:generate go run -tags purego . ..

// generators each write their files below the root of the module.
var generators = []func(root string) error{
	cpuid.Generate,
	kernels.Generate,
	bitboards.Generate,
	planes.Generate,
	prefetch.Generate,
	queries.Generate,
	scan.Generate,
	layers.Generate,
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: asm ROOT")
		os.Exit(2)
	}
	for _, generate := range generators {
		if err := generate(os.Args[1]); err != nil {
			fmt.Fprintln(os.Stderr, "asm:", err)
			os.Exit(1)
		}
	}
}
