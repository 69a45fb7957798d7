package dataset

import "math/rand/v2"

// A pool mixes samples: once it is full, each that comes in pushes a random one out.
type pool struct {
	entries []entry
	rng     *rand.Rand
	emit    func(*entry) error

	// Samples are exchanged several at a time, so that the reads, which all miss
	// the cache, can overlap.
	waiting [32]entry
	count   int
}

func (p *pool) add(e *entry) error {
	if len(p.entries) < cap(p.entries) {
		p.entries = append(p.entries, *e)
		return nil
	}
	if p.waiting[p.count], p.count = *e, p.count+1; p.count < len(p.waiting) {
		return nil
	}
	return p.exchange()
}

func (p *pool) exchange() error {
	var places [len(p.waiting)]int
	for i := range p.count {
		places[i] = p.rng.IntN(len(p.entries))
	}
	for i, place := range places[:p.count] {
		p.waiting[i], p.entries[place] = p.entries[place], p.waiting[i]
	}
	leaving := p.waiting[:p.count]
	p.count = 0
	return p.emitAll(leaving)
}

// drain empties the pool in a random order.
func (p *pool) drain() error {
	if err := p.exchange(); err != nil {
		return err
	}
	p.rng.Shuffle(len(p.entries), func(i, j int) { p.entries[i], p.entries[j] = p.entries[j], p.entries[i] })
	return p.emitAll(p.entries)
}

func (p *pool) emitAll(entries []entry) error {
	for i := range entries {
		if err := p.emit(&entries[i]); err != nil {
			return err
		}
	}
	return nil
}
