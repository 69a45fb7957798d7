// Package shared is how arrays reach the Python package: their form, and the
// memory that both processes map.
package shared

import "fmt"

// Memory is the slots that the Python package has made, each with room for one
// batch of arrays. A slot is mapped when it is first used, until the process ends.
type Memory struct {
	// File is an inherited descriptor. The slots lie in it one after another.
	File int `json:"file"`
	// Name takes the place of File on Windows, where each slot is a mapping of its
	// own, called by this name and its number.
	Name string `json:"name"`

	slots map[int][]byte
}

// slotUnit divides the size of every slot, here and in the Python package. It is a huge page.
const slotUnit = 2 << 20

// Slot returns the first size bytes of a slot, which start at a page. Where in
// the file a slot lies depends on size, which must thus be the same in every call.
func (m *Memory) Slot(number, size int) ([]byte, error) {
	if m.slots[number] == nil {
		slot, err := m.mapSlot(number, (size+slotUnit-1)/slotUnit*slotUnit)
		if err != nil {
			return nil, fmt.Errorf("shared memory: %w", err)
		}
		if m.slots == nil {
			m.slots = map[int][]byte{}
		}
		m.slots[number] = slot
	}
	return m.slots[number][:size], nil
}
