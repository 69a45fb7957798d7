package isa

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/buildtags"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/printer"
)

// nosplitLimit is how many bytes of frame and arguments fit, with return
// addresses and a wrapper, in the 800 that the linker allows.
const nosplitLimit = 736

var printing = printer.Config{Name: "go -C asm generate"}

// File is one assembly file and the Go file that declares its functions.
type File struct {
	arch      Arch
	pkg       string
	imports   []string
	functions []*function
	errs      []error
}

// NewFile starts an empty file for the package with the given import path.
func NewFile(arch Arch, pkgPath string) *File {
	return &File{arch: arch, pkg: path.Base(pkgPath), imports: []string{"unsafe"}}
}

// Import lets signatures name a package. Only those they do name are imported.
func (f *File) Import(pkgPath string) {
	if !slices.Contains(f.imports, pkgPath) {
		f.imports = append(f.imports, pkgPath)
	}
}

// Function adds the function that body emits, under exactly this name. Its
// parameters are pointers, unsafe.Pointer and predeclared integers, and it has
// at most one result, an integer. A body without a result may end without
// [Machine.Return]. Failures are reported by [File.Write].
func (f *File) Function(set Set, name, signature, doc string, body func(Machine)) {
	fn, err := f.compile(set, name, signature, body)
	if err != nil {
		f.errs = append(f.errs, fmt.Errorf("%s (%s): %w", name, set, err))
		return
	}
	for line := range strings.Lines(doc) {
		fn.Doc = append(fn.Doc, strings.TrimSpace(line))
	}
	f.functions = append(f.functions, fn)
}

// backend is a Machine that can turn what it was told into final instructions.
type backend interface {
	Machine
	tailCall(name string)
	finish()
}

func (f *File) compile(set Set, name, signature string, body func(Machine)) (_ *function, err error) {
	if !slices.Contains(f.arch.Sets(), set) {
		return nil, fmt.Errorf("not an instruction set of %s", f.arch)
	}
	if slices.ContainsFunc(f.functions, func(fn *function) bool { return fn.Name == name }) {
		return nil, errors.New("defined twice")
	}
	fn := newFunction(name)
	if fn.Signature, err = parseSignature(signature); err != nil {
		return nil, err
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = r.error
		default:
			panic(r)
		}
	}()
	m := newBackend(set, fn)
	body(m)
	if fn.fallsOffEnd() {
		m.Return(nil)
	}
	m.finish()
	if len(fn.tailCalls) > 0 && fn.FrameBytes() > 0 {
		refuse("a tail call would leave the frame behind")
	}
	if fn.FrameBytes()+fn.ArgumentBytes() <= nosplitLimit {
		fn.Attributes = attr.NOSPLIT
	}
	return fn, nil
}

func newBackend(set Set, fn *function) backend {
	if set == NEON {
		return newARM(fn)
	}
	return &x86Machine{function: fn, has: capabilitiesOf[set]}
}

// Write writes the assembly and the declarations, or neither if a function
// failed to generate. Both paths should end in the architecture's name.
func (f *File) Write(asmPath, stubPath string) error {
	assembly, stubs, err := f.render()
	if err != nil {
		return err
	}
	if err := os.WriteFile(asmPath, assembly, 0o644); err != nil {
		return err
	}
	return os.WriteFile(stubPath, stubs, 0o644)
}

func (f *File) render() (assembly, stubs []byte, err error) {
	if err := errors.Join(f.errs...); err != nil {
		return nil, nil, err
	}
	file := &ir.File{Constraints: buildtags.Not("purego").ToConstraints(), Includes: []string{"textflag.h"}}
	for _, fn := range f.functions {
		file.AddSection(fn.Function)
		if fn.data != nil {
			file.AddSection(fn.data)
		}
	}
	if assembly, err = printer.NewGoAsm(printing).Print(file); err != nil {
		return nil, nil, err
	}
	stubs, err = f.goFile("!purego", f.declaration)
	return assembly, stubs, err
}
