package position

// BoardKeyAt is what [Position.BoardKey] was when [Position.Ply] was ply. For one
// outside the history it is the present key.
func (p *Position) BoardKeyAt(ply int) uint64 {
	if uint(ply) >= uint(len(p.history)) {
		return p.key
	}
	return p.history[ply].key
}
