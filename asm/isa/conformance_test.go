package isa

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A program's p points at origin in an image of memory.
const (
	origin    = 8192
	imageSize = origin + 1<<20 + 1024
	window    = 1280
)

var (
	windows = []int{origin - 5100, origin - 400, origin + 0x8f00, origin + 1<<20 - 256}
	inputs  = [][2]uint64{
		{0, 0}, {1, 0x81}, {5, 5}, {0x100, 1 << 40}, {1 << 63, 0xffffffff}, {1<<64 - 1, 6},
		{0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f}, {0x00000000d6e8feb8, 0x6659fd9300000003},
	}
)

// tool finds a program that a test needs. Continuous integration must have it.
func tool(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	require.NoError(t, err)
	return path
}

// output runs a command in dir, with Go set to build for arch.
func output(t *testing.T, dir string, arch Arch, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOARCH="+arch.String(), "GOFLAGS=", "GOWORK=off", "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%.4000s", out)
	return string(out)
}

func archOf(set Set) Arch {
	if set == NEON {
		return ARM64
	}
	return AMD64
}

// emulatorOf is what must precede a program on the command line.
func emulatorOf(t *testing.T, set Set) []string {
	t.Helper()
	switch {
	case archOf(set).String() == runtime.GOARCH:
		return nil
	case set == NEON:
		return []string{tool(t, "qemu-aarch64"), "-cpu", "cortex-a53"}
	}
	return []string{tool(t, "qemu-x86_64"), "-cpu", "max"}
}

// writeModule writes the programs and the driver, and returns the assembly's path.
func writeModule(t *testing.T, dir string, set Set, ps programs, image []byte) string {
	t.Helper()
	arch := archOf(set)
	f := NewFile(arch, "main")
	var names []string
	for n, p := range ps {
		names = append(names, fmt.Sprint("f", n))
		f.Function(set, names[n], "func(p unsafe.Pointer, a, b uint64) uint64", p.name, p.emit)
	}
	f.Function(set, "narrow", "func(a uint8, b uint16, c uint32) uint32", "", func(m Machine) {
		m.Return(m.Add(m.Add(m.Arg("a"), m.Arg("b")), m.Arg("c")))
	})
	base := filepath.Join(dir, "programs_"+arch.String())
	require.NoError(t, f.Write(base+".s", base+".go"))

	driver, err := os.ReadFile("testdata/driver.go")
	require.NoError(t, err)
	list := fmt.Sprintf("package main\nimport \"unsafe\"\nconst origin, window = %d, %d\nvar windows, inputs = %#v, %#v\n"+
		"var functions = []func(unsafe.Pointer, uint64, uint64) uint64{%s}\n", origin, window, windows, inputs, strings.Join(names, ","))
	for name, content := range map[string][]byte{
		"go.mod": []byte("module driver\ngo 1.26\n"), "driver.go": driver, "list.go": []byte(list), "memory": image,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	return base + ".s"
}

// expected is the driver's line for p, worked out by the model.
func expected(set Set, p program, image, memory []byte) string {
	m := newModel(newBackend(set, nil).MaxLanes(), memory, imageSize)
	p.emit(m)
	var line strings.Builder
	for _, in := range inputs {
		result := m.run(map[string]uint64{"p": origin, "a": in[0], "b": in[1]})
		var sum uint32
		for _, at := range windows {
			sum = crc32.Update(sum, crc32.IEEETable, memory[at:at+window])
			copy(memory[at:at+window], image[at:])
		}
		fmt.Fprintf(&line, "%x/%x ", result, sum)
	}
	return line.String()
}

func TestEveryOperationMatchesTheModel(t *testing.T) {
	image := make([]byte, imageSize)
	_, err := rand.NewChaCha8([32]byte{}).Read(image)
	require.NoError(t, err)
	for _, set := range []Set{AVX2, SSE2, NEON} {
		t.Run(set.String(), func(t *testing.T) {
			t.Parallel()
			emulator := emulatorOf(t, set)
			dir, arch, ps := t.TempDir(), archOf(set), programsOf(set)
			assembly := writeModule(t, dir, set, ps, image)
			output(t, dir, arch, "go", "vet", "-asmdecl", "-framepointer", "-buildtag")
			driver := filepath.Join(dir, "driver.exe")
			output(t, dir, arch, "go", "build", "-o", driver)

			got := output(t, dir, arch, append(emulator, driver)...)
			lines := strings.Split(got, "\n")
			require.Len(t, lines, len(ps)+1)
			memory := slices.Concat(image, make([]byte, 8192))
			for n, p := range ps {
				assert.Equal(t, expected(set, p, image, memory), lines[n], p.name)
			}
			switch set {
			case SSE2:
				t.Run("on the oldest processor", func(t *testing.T) {
					if runtime.GOOS != "linux" {
						t.Skip("qemu runs single programs on Linux only")
					}
					require.Equal(t, got, output(t, dir, arch, tool(t, "qemu-x86_64"), "-cpu", "qemu64,-sse3", driver))
				})
			case NEON:
				t.Run("one instruction a line", func(t *testing.T) { checkNoExpansion(t, assembly) })
				t.Run("encodings", func(t *testing.T) { checkWords(t, assembly) })
			case AVX2:
			}
		})
	}
}

// checkNoExpansion fails if Go's assembler makes several instructions of one,
// for which it would take R27.
func checkNoExpansion(t *testing.T, assembly string) {
	t.Helper()
	dir := filepath.Dir(assembly)
	include := filepath.Join(strings.TrimSpace(output(t, dir, ARM64, "go", "env", "GOROOT")), "pkg", "include")
	listing := output(t, dir, ARM64, "go", "tool", "asm", "-S", "-p", "main", "-I", include, "-o", "listed.o", assembly)
	source, err := os.ReadFile(assembly)
	require.NoError(t, err)
	text := strings.Split(string(source), "\n")

	rows := regexp.MustCompile(`(?m)^\t0x\w+ (\d+) \(.*:(\d+)\)\t`).FindAllStringSubmatch(listing, -1)
	require.Greater(t, len(rows), 10000)
	size, previous := map[int]int{}, [2]int{}
	for _, row := range rows {
		pc, _ := strconv.Atoi(row[1])
		line, _ := strconv.Atoi(row[2])
		size[previous[1]] += max(0, pc-previous[0])
		previous = [2]int{pc, line}
	}
	delete(size, 0)
	for line, bytes := range size {
		if s := strings.TrimSpace(text[line-1]); s != "RET" && !strings.HasPrefix(s, "TEXT") {
			assert.LessOrEqual(t, bytes, 4, s)
		}
	}
}

// checkWords assembles the comment beside each WORD with llvm-mc.
func checkWords(t *testing.T, assembly string) {
	t.Helper()
	llvm := tool(t, "llvm-mc")
	source, err := os.ReadFile(assembly)
	require.NoError(t, err)
	var words, comments []string
	forms, registers := map[string]bool{}, regexp.MustCompile(`\b[vqx]\d+|sp`)
	for _, match := range regexp.MustCompile(`WORD +\$0x(\w+) // (.*)`).FindAllStringSubmatch(string(source), -1) {
		words, comments = append(words, match[1]), append(comments, match[2])
		forms[registers.ReplaceAllString(match[2], "")] = true
	}
	require.Len(t, forms, len(armWords), "every encoding is used by some program")

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "words.s"), []byte(strings.Join(comments, "\n")), 0o644))
	listing := output(t, dir, ARM64, llvm, "-triple=aarch64", "-mcpu=cortex-a53", "-show-encoding", "words.s")
	var want []string
	for _, b := range regexp.MustCompile(`\[0x(..),0x(..),0x(..),0x(..)\]`).FindAllStringSubmatch(listing, -1) {
		want = append(want, b[4]+b[3]+b[2]+b[1])
	}
	require.Equal(t, want, words)
}
