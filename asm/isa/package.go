package isa

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Module is the import path of the library.
const Module = "github.com/idaten-go/shogi"

// Generate writes a package's kernels, which add gives for each set. name is such as
// "movegen/kernel", under the library's root, and for each architecture there is:
//
//   - kernel_amd64.s and kernel_amd64.go, the assembly and its declarations;
//   - kernel_notamd64.go, with stand-ins for any other build. They are never called,
//     but let one switch on the back end compile everywhere.
func Generate(root, name string, add func(f *File, set Set)) error {
	for _, arch := range []Arch{AMD64, ARM64} {
		f := NewFile(arch, path.Dir(name))
		for _, set := range arch.Sets() {
			add(f, set)
		}
		base := filepath.Join(root, name) + "_"
		if err := f.Write(base+arch.String()+".s", base+arch.String()+".go"); err != nil {
			return err
		}
		text, err := f.goFile("purego || !"+arch.String(), f.standIn)
		if err != nil {
			return err
		}
		if err := os.WriteFile(base+"not"+arch.String()+".go", text, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// isEntry reports whether Go calls fn. Otherwise another function jumps to it.
func (f *File) isEntry(fn *function) bool {
	return !slices.ContainsFunc(f.functions, func(other *function) bool { return slices.Contains(other.tailCalls, fn.Name) })
}

func (f *File) declaration(fn *function) string {
	text := "\n"
	for _, line := range fn.Doc {
		text += "// " + line + "\n"
	}
	if f.isEntry(fn) {
		text += "//go:noescape\n"
	}
	return text + fn.Stub() + "\n"
}

func (f *File) standIn(fn *function) string {
	if !f.isEntry(fn) {
		return ""
	}
	types, result := typesOnly(fn.Stub())
	return fmt.Sprintf("func %s(%s)%s { panic(%q) }\n", fn.Name, types, result, "absent")
}

// typesOnly splits "func f(a, b int) bool" into "int, int" and " bool".
func typesOnly(stub string) (parameters, result string) {
	list, result, _ := strings.Cut(stub[strings.Index(stub, "(")+1:], ")")
	types, last := strings.Split(list, ", "), ""
	for i, parameter := range slices.Backward(types) {
		if _, named, ok := strings.Cut(parameter, " "); ok {
			last = named
		}
		types[i] = last
	}
	return strings.Join(types, ", "), result
}

// goFile is a file of Go, for the builds that meet a constraint, with a text for each function.
func (f *File) goFile(constraint string, text func(*function) string) ([]byte, error) {
	var b, body bytes.Buffer
	for _, fn := range f.functions {
		body.WriteString(text(fn))
	}
	fmt.Fprintf(&b, "// %s\n\n//go:build %s\n\npackage %s\n\n", printing.GeneratedWarning(), constraint, f.pkg)
	for _, pkg := range f.imports {
		if slices.ContainsFunc(f.functions, func(fn *function) bool { return strings.Contains(fn.Stub(), path.Base(pkg)+".") }) {
			fmt.Fprintf(&b, "import %q\n", pkg)
		}
	}
	return format.Source(append(b.Bytes(), body.Bytes()...))
}
