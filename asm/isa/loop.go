package isa

// Cursor is a pointer that a loop moves by Size bytes an element.
type Cursor struct {
	Pointer Reg
	Size    int
}

// Repeat runs body while at least step of the n elements are left, and after
// each run moves n and the cursors on by step elements.
func Repeat(m Machine, n Reg, step int, cursors []Cursor, body func()) {
	again, done := m.Label("again"), m.Label("done")
	if step == 1 {
		m.JumpIfZero(n, done)
	} else {
		m.JumpIfAbove(Imm(step), n, done)
	}
	m.Mark(again)
	body()
	for _, c := range cursors {
		m.Set(c.Pointer, m.Add(c.Pointer, Imm(step*c.Size)))
	}
	m.Set(n, m.Sub(n, Imm(step)))
	if step == 1 {
		m.JumpIfNotZero(n, again)
	} else {
		m.JumpIfAbove(n, Imm(step-1), again)
	}
	m.Mark(done)
}
