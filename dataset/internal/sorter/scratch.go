package sorter

import "os"

// Scratch is a file that nobody wants afterwards.
type Scratch struct{ *os.File }

// NewScratch makes one in dir, or for "" in the system's temporary folder.
func NewScratch(dir string) (*Scratch, error) {
	file, err := os.CreateTemp(dir, ".idaten-scratch-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // where the system allows this, not even a killed run leaves it behind
	return &Scratch{file}, nil
}

// Discard closes and removes the file.
func (s *Scratch) Discard() {
	_ = s.Close()
	_ = os.Remove(s.Name())
}
