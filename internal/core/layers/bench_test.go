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
		s, scratch := randomStack(r, shape[0], i == 2, shape[1], shape[2], -4, 3), NewScratch()
		us := fill(r, Aligned[int16](shape[0]), -200, 200)
		b.Run(fmt.Sprintf("%d-%d-%d", shape[0], shape[1], shape[2]), func(b *testing.B) {
			backendtest.EachB(b, func(b *testing.B) {
				for b.Loop() {
					s.Propagate(us, us, scratch)
				}
			})
		})
	}
}
