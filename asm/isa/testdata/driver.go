// Command driver runs the functions of the conformance test, which generates
// the rest of this package, and prints what each run returned and left in memory.
package main

import (
	"bufio"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"slices"
	"unsafe"
)

func main() {
	image, err := os.ReadFile("memory")
	if err != nil {
		log.Fatal(err)
	}
	memory := slices.Clone(image)
	out := bufio.NewWriter(os.Stdout)
	for _, f := range functions {
		for _, in := range inputs {
			result := f(unsafe.Pointer(&memory[origin]), in[0], in[1])
			var sum uint32
			for _, at := range windows {
				sum = crc32.Update(sum, crc32.IEEETable, memory[at:at+window])
				copy(memory[at:at+window], image[at:])
			}
			fmt.Fprintf(out, "%x/%x ", result, sum)
		}
		fmt.Fprintln(out)
	}
	if narrow(0xfe, 0xfdfc, 0xfbfaf9f8) != 0xfe+0xfdfc+0xfbfaf9f8 {
		log.Fatal("narrow arguments or results are wrong")
	}
	if !slices.Equal(memory, image) {
		log.Fatal("a function wrote outside the windows")
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
