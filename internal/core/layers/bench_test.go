package layers

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
)

func BenchmarkPropagate(b *testing.B) {
	for i, shape := range [][3]int{{256, 32, 32}, {1024, 8, 32}, {1536, 15, 32}} {
		r := rand.New(rand.NewPCG(1, 5))
		s := randomStack(r, shape[0], i == 2, shape[1], shape[2], -4, 3)
		bank := NewBank(fill(r, Aligned[int16](6*shape[0]), -100, 100), shape[0])
		bank.Sums = [2]Sum{{0, 2, 4}, {1, 3, 5}}
		b.Run(fmt.Sprintf("%d-%d-%d", shape[0], shape[1], shape[2]), func(b *testing.B) {
			backendtest.EachB(b, func(b *testing.B) {
				for b.Loop() {
					bank.Propagate(s)
				}
			})
		})
	}
}
