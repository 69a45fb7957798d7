package perft

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/idaten-go/shogi/internal/sys/atomicfile"
	"github.com/idaten-go/shogi/internal/textio"
)

// maxCheckpointSize is several times the largest that a run writes.
const maxCheckpointSize = 1 << 20

// checkpoint is the file's content.
type checkpoint struct {
	ShardLabel
	State state `json:"state"`
}

func (j *job) refuse(err error) error { return fmt.Errorf("checkpoint %s: %w", j.opts.Checkpoint, err) }

// load takes the state from the checkpoint, if there is one.
func (j *job) load() (resumed bool, err error) {
	if j.opts.Checkpoint == "" {
		return false, nil
	}
	c, err := readCheckpoint(j.opts.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, j.refuse(err)
	}
	want := j.label()
	switch difference := c.difference(want); {
	case difference != "":
		return false, j.refuse(errors.New("it belongs to " + difference))
	case c.Shard != want.Shard:
		return false, j.refuse(fmt.Errorf("it belongs to shard %v, not %v", c.Shard, want.Shard))
	case len(c.State.Branches) != j.branches():
		return false, j.refuse(errDamaged)
	}
	j.state = c.State
	return true, nil
}

func readCheckpoint(path string) (*checkpoint, error) {
	// Opening a FIFO would block, and a save would put a file in a device's place.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(io.LimitReader(textio.NewReader(file), maxCheckpointSize))
	if err != nil {
		return nil, err
	}
	if len(text) == 0 {
		return nil, errors.New("it is empty: name a file that does not exist yet")
	}
	// The version comes first, because a newer one may have other fields.
	var head struct{ Version int }
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, fmt.Errorf("%w, or is not a checkpoint: %w", errDamaged, err)
	}
	if err := checkVersion(head.Version); err != nil {
		return nil, err
	}
	c, decoder := new(checkpoint), json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(c); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	if c.Checksum != checksum(c.ShardLabel, c.State) || !c.State.consistent() {
		return nil, errDamaged
	}
	return c, nil
}

func (s *state) consistent() bool {
	last := -1
	for _, part := range s.Pending {
		if part <= last {
			return false
		}
		last = part
	}
	return last < s.Next && s.Next <= s.Parts
}

// save writes the checkpoint, if one is wanted.
func (j *job) save() error {
	if j.opts.Checkpoint == "" {
		return nil
	}
	j.mu.Lock()
	s := j.state
	s.Pending, s.Branches = slices.Clone(s.Pending), slices.Clone(s.Branches)
	j.mu.Unlock()

	c := checkpoint{*j.label(), s}
	c.Checksum = checksum(c.ShardLabel, s)
	text, err := json.Marshal(c)
	if err == nil {
		err = atomicfile.Write(j.opts.Checkpoint, append(text, '\n'))
	}
	if err != nil {
		return j.refuse(err)
	}
	return nil
}
