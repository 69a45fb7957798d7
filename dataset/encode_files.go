package dataset

import (
	"errors"
	"os"
	"slices"

	"github.com/idaten-go/shogi/internal/sys/atomicfile"
)

func newSet(dir string) *atomicfile.Set {
	var names []string
	for _, name := range arrayNames {
		names = append(names, name+".npy")
	}
	return &atomicfile.Set{Dir: dir, Owner: "encode", Names: names, Required: names[:labelArray+1]}
}

// Restore puts back the arrays that a killed [Source.Encode] had begun to replace in
// dir, and reports whether there were any. Encode does this too, before it writes.
func Restore(dir string) (bool, error) { return newSet(dir).Restore() }

// arrayFiles is the new arrays, which replace those in a folder as a whole.
type arrayFiles struct {
	*atomicfile.Set
	arrays []Array
	files  [numArrays]*os.File
}

func (o *arrayFiles) create() (err error) {
	if err := o.Begin(); err != nil {
		return err
	}
	for _, a := range o.arrays {
		if o.files[a.id], err = o.Create(o.Names[a.id]); err != nil {
			return err
		}
	}
	return nil
}

// write puts a batch's rows at their place. Several goroutines may call it at once.
func (o *arrayFiles) write(b *Batch, firstRow int64) error {
	for _, a := range o.arrays {
		if _, err := o.files[a.id].WriteAt(b.latest(a.id, b.rows), a.npyOffset(firstRow)); err != nil {
			return err
		}
	}
	return nil
}

// finish gives the arrays to keep their length, and drops the others.
func (o *arrayFiles) finish(keep []Array, rows int64) error {
	for _, a := range o.arrays {
		file := o.files[a.id]
		if !slices.ContainsFunc(keep, func(k Array) bool { return k.id == a.id }) {
			o.Drop(file)
			continue
		}
		_, err := file.WriteAt(a.npyHeader(rows), 0)
		if err := errors.Join(err, file.Truncate(a.npyOffset(rows))); err != nil {
			return err
		}
	}
	o.arrays = keep
	return nil
}
