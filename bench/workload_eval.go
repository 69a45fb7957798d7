package bench

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/nnue"
)

// evalGroup starts the names of the evaluated walks, and is the LEAVES of their peers.
const evalGroup = "eval"

// A Network is a file for the evaluated walk. [OpenNetwork] makes one.
type Network struct {
	network    *nnue.Network
	name, path string
}

// OpenNetwork loads a file as [nnue.Open] does, with the default scale. shape may be empty.
func OpenNetwork(path, shape string) (*Network, error) {
	network, err := nnue.Open(path, nnue.Options{Shape: shape})
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	// Other weights are other work, and so need another name in a report.
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil, err
	}
	return &Network{network, fmt.Sprintf("%s@%.4x", network.Shape(), hash.Sum(nil)), path}, nil
}

// evalWorkloads walks with the user's network or, if that is nil, with seeded ones.
func evalWorkloads(sfens []string, own *Network) (all []workload) {
	if own != nil {
		return []workload{evalWorkload(&tree{name: own.name, sfens: sfens, network: own.path}, func() *nnue.Network { return own.network })}
	}
	for _, shape := range seednet.Usual {
		w := evalWorkload(&tree{name: shape.String(), sfens: sfens}, func() *nnue.Network { return seednet.New(shape, 1).Load() })
		w.large = shape.Family != "kp"
		all = append(all, w)
	}
	return all
}

func evalWorkload(t *tree, network func() *nnue.Network) workload {
	t.depth, t.seeksMates = walkDepth, true
	return workload{name: evalGroup + "/" + t.name, unit: "node", like: evalGroup, tree: t, prepare: func() job {
		return walkJob(t, &walker{seeksMates: true, evaluator: network().NewEvaluator()})
	}}
}
