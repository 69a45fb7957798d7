package isa

func newARM(*function) backend {
	refuse("NEON is not implemented yet")
	return nil
}
