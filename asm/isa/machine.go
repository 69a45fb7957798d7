// Package isa is the small machine that the generators program, with one
// implementation for each instruction set.
//
// Operations that return a register return a fresh one and leave their
// arguments alone; copies that turn out to be needless are removed before
// registers are allocated. Nothing is spilled: a function that keeps too much
// alive fails to generate, and must put something in a [Machine.Local].
package isa

// Machine emits the body of one function.
type Machine interface {
	Scalars
	Branches
	Vectors
	Words
	Arithmetic

	// Arg loads a parameter: an integer, zero-extended, or a pointer.
	Arg(name string) Reg
	// Return sets the only result, if v is not nil, and leaves. It may be
	// called more than once.
	Return(v Value)
	// Local reserves size bytes of the frame, aligned to eight and not zeroed.
	Local(size int) Mem
	// Comment labels a stage in the generated text.
	Comment(text string)
}

// Scalars are the operations on 64-bit words. Any Value may stand wherever one
// is asked for; an instruction set folds what it can and loads the rest.
type Scalars interface {
	// Load puts v in a fresh register.
	Load(v Value) Reg
	// LoadSigned is the four bytes at src, with their sign extended.
	LoadSigned(src Mem) Reg
	// Set changes a register, which is how loops and branches carry values.
	Set(dst Reg, v Value)
	// Store writes the low dst.Size bytes of v.
	Store(dst Mem, v Value)
	// Address is where m points.
	Address(m Mem) Reg
	// Prefetch starts to bring the cache line of m nearer, and never faults.
	Prefetch(m Mem)

	And(a, b Value) Reg
	AndNot(a, b Value) Reg // a &^ b
	Or(a, b Value) Reg
	Xor(a, b Value) Reg
	Add(a, b Value) Reg
	Sub(a, b Value) Reg
	Mul(a, b Value) Reg
	Min(a, b Value) Reg // unsigned
	Shl(a, n Value) Reg // n is below 64
	Shr(a, n Value) Reg // n is below 64
	// Field is the width bits of a that start at bit from; width is below 32.
	Field(a Value, from, width int) Reg
	// IfZero is then if a is zero and otherwise if not, without a branch.
	IfZero(a, then, otherwise Value) Reg

	// Lowest is the index of the lowest set bit of a, and anything if a is zero.
	Lowest(a Value) Reg
	// ClearLowest is a & (a-1).
	ClearLowest(a Value) Reg
	// Count is the number of set bits.
	Count(a Value) Reg
	// QuickCount reports whether Count is quicker than a lookup.
	QuickCount() bool
	// Gather packs width scattered bits of a into the low bits. With PEXT it
	// takes those under pext. Without, it is (a & mask) * magic >> (64-width).
	Gather(a Value, pext, mask, magic Mem, width int) Reg
}

// Branches are the control flow.
type Branches interface {
	// Label makes a label, unique in the function, that Mark then places.
	Label(name string) Label
	Mark(l Label)
	Jump(to Label)
	JumpIfZero(a Value, to Label)
	JumpIfNotZero(a Value, to Label)
	// JumpIfAny jumps if a & b is not zero, and JumpIfNone if it is.
	JumpIfAny(a, b Value, to Label)
	JumpIfNone(a, b Value, to Label)
	JumpIfEqual(a, b Value, to Label)
	// JumpIfAbove jumps if a > b, unsigned.
	JumpIfAbove(a, b Value, to Label)
}

// Vectors are the operations on vectors of 16-bit lanes. Memory need not be
// aligned. A vector has eight lanes or MaxLanes; operands agree in that.
type Vectors interface {
	// MaxLanes is 16 or 8.
	MaxLanes() int
	LoadLanes(src Mem, lanes int) Vec
	// SplatLanes fills every lane from src, which holds one 16-bit value eight times.
	SplatLanes(src Mem, lanes int) Vec
	// AddBytes widens the eight bytes at src and adds the eight lanes of base.
	AddBytes(src Mem, base VecValue) Vec
	AddLanes(a Vec, b VecValue) Vec
	// SetLanes changes a vector register.
	SetLanes(dst, v Vec)
	StoreLanes(dst Mem, v Vec)
	// StorePairs writes each lane of v as 32 bits, with the value that fills
	// high in the upper half. high has MaxLanes lanes, whatever v has.
	StorePairs(dst Mem, v, high Vec)
}
