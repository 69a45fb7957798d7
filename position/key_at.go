package position

// KeyAt is what [Position.Key] was when [Position.Ply] was ply. It takes the
// same short time for any ply. For one outside the history it is the present key.
func (p *Position) KeyAt(ply int) uint64 {
	if uint(ply) >= uint(len(p.history)) {
		return p.Key()
	}
	// A step keeps the mover's hand alone. The move leaves the other hand as it
	// was, so the next step has that one, or else the board still has.
	mover := (uint(p.Turn()) ^ uint(len(p.history)-ply)) & 1
	hands := p.board.Hands
	hands[mover] = p.history[ply].hand
	if ply+1 < len(p.history) {
		hands[mover^1] = p.history[ply+1].hand
	}
	return p.history[ply].key ^ handsKey(hands)
}
