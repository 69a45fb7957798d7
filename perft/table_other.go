//go:build !unix

package perft

func (t *Table) allocate(buckets int) error {
	t.buckets = make([]bucket, buckets)
	return nil
}
