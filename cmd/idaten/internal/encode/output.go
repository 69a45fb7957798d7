package encode

import (
	"os"
	"slices"

	"github.com/idaten-go/shogi/cmd/idaten/internal/batch"
	"github.com/idaten-go/shogi/internal/sys/atomicfile"
)

// FileName is that of an array in the output folder.
func FileName(id batch.ID) string { return id.String() + ".npy" }

func newSet(dir string) *atomicfile.Set {
	var names []string
	for id := range batch.NumArrays {
		names = append(names, FileName(id))
	}
	return &atomicfile.Set{Dir: dir, Owner: "encode", Names: names, Required: names[:batch.Label+1]}
}

// Restore puts back the arrays that a killed run had begun to replace in dir, and
// reports whether there were any.
func Restore(dir string) (bool, error) { return newSet(dir).Restore() }

// output is the new arrays, which replace those in a folder as a whole.
type output struct {
	*atomicfile.Set
	arrays []batch.Array
	files  [batch.NumArrays]*os.File
}

func (o *output) create() (err error) {
	if err := o.Begin(); err != nil {
		return err
	}
	for _, a := range o.arrays {
		if o.files[a.ID], err = o.Create(FileName(a.ID)); err != nil {
			return err
		}
	}
	return nil
}

// write puts rows at their place. Several goroutines may call it at once.
func (o *output) write(l *batch.Layout, memory []byte, firstRow int64, rows int) error {
	for _, a := range o.arrays {
		if _, err := o.files[a.ID].WriteAt(l.Bytes(memory, a.ID, 0, rows), a.Offset(firstRow)); err != nil {
			return err
		}
	}
	return nil
}

// dropTargets leaves the value targets out.
func (o *output) dropTargets() {
	o.arrays = slices.DeleteFunc(slices.Clone(o.arrays), func(a batch.Array) bool {
		isTarget := a.ID == batch.Score || a.ID == batch.Result || a.ID == batch.Value
		if isTarget {
			o.Drop(o.files[a.ID])
		}
		return isTarget
	})
}

func (o *output) writeHeaders(rows int64) error {
	for _, a := range o.arrays {
		if _, err := o.files[a.ID].WriteAt(a.Header(rows), 0); err != nil {
			return err
		}
	}
	return nil
}
