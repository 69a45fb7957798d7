package isa

import "github.com/mmcloughlin/avo/x86"

// StorePastCache is StoreLanes for memory that will not be read soon. dst is at a
// multiple of the vector's size, and the function ends with [FinishStores]. Only
// x86 needs to be told: elsewhere this is an ordinary store.
func StorePastCache(m Machine, dst Mem, v Vec) {
	switch x, ok := m.(*x86Machine); {
	case !ok:
		m.StoreLanes(dst, v)
	case x.has.avx:
		x.emit(x86.VMOVNTDQ(v.r, x86Mem(dst)))
	default:
		x.emit(x86.MOVNTO(v.r, x86Mem(dst)))
	}
}

// FinishStores makes other cores see the stores of [StorePastCache] before any later one.
func FinishStores(m Machine) {
	if x, ok := m.(*x86Machine); ok {
		x.emit(x86.SFENCE()).ISA = nil // Avo files it under MMX, but every x86-64 has it
	}
}
