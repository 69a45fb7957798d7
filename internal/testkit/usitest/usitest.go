// Package usitest gives tests engines to run: mock ones, and Fairy-Stockfish.
// Only tests may import it, because it turns the test binary into the mock.
package usitest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/idaten-go/shogi/position"
)

// Fault is what is wrong with a mock engine.
type Fault string

// The faults. Those from Dies on show when the engine is asked to count or search.
const (
	Sound        Fault = "sound"         // none
	Mute         Fault = "mute"          // never reads or prints
	Stubborn     Fault = "stubborn"      // starts a Mute child, gives both ids as its name, and never quits
	LoadsSlowly  Fault = "loads-slowly"  // takes 50 ms over isready
	ShiftJIS     Fault = "shift-jis"     // writes its name in that encoding
	OddName      Fault = "odd-name"      // has a name that no game file is made for
	Dies         Fault = "dies"          // exits with status 3
	Ignores      Fault = "ignores"       // prints nothing
	Searches     Fault = "searches"      // prints a best move
	HangsDeep    Fault = "hangs-deep"    // prints nothing beyond depth 1
	Babbles      Fault = "babbles"       // prints one endless line
	NoPromotions Fault = "no-promotions" // misses every promotion
	Echoes       Fault = "echoes"        // prints each total or best move twice
	EchoesAll    Fault = "echoes-all"    // prints each count twice, with its moves
	EchoesBare   Fault = "echoes-bare"   // prints each total twice, and never its moves
	EchoesLate   Fault = "echoes-late"   // prints its last total again before each count
	TwoTotals    Fault = "two-totals"    // prints a second, different total
	Floods       Fault = "floods"        // prints info lines without end, and reads nothing
	Ponders      Fault = "ponders"       // prints many info lines, and answers only stop or ponderhit
	Resigns      Fault = "resigns"       // always resigns
	Declares     Fault = "declares"      // always declares a win
	Garbles      Fault = "garbles"       // prints answers that hold no move
)

const mockArgument = "-mock-usi-engine"

func init() {
	if len(os.Args) == 3 && os.Args[1] == mockArgument {
		serve(Fault(os.Args[2]))
		os.Exit(0)
	}
}

// Mock returns the command of a mock engine, whose options are Style and Clear. It
// skips the test where the test binary cannot run itself.
func Mock(t *testing.T, fault Fault) string {
	t.Helper()
	if testing.Short() || runtime.GOARCH == "wasm" {
		t.Skip("an emulated test binary cannot run itself")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return `"` + self + `" ` + mockArgument + " " + string(fault)
}

// FairyStockfish returns that program's path. Without it the test is skipped,
// or fails if IDATEN_EXPECT_TOOLS is 1.
func FairyStockfish(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs an outside program")
	}
	for _, name := range []string{"fairy-stockfish", "/usr/games/fairy-stockfish"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("IDATEN_EXPECT_TOOLS") == "1" {
		t.Fatal("fairy-stockfish is missing")
	}
	t.Skip("fairy-stockfish is missing")
	return ""
}

// hang outlasts any test, and yet leaves nothing for long if a test fails.
func hang() { time.Sleep(2 * time.Minute) }

func serve(fault Fault) {
	name := "Mock"
	switch fault {
	case Mute:
		hang()
		return
	case ShiftJIS:
		name = "\x8f\xab\x8a\xfb\x83\x5c\x83\x74\x83\x67"
	case OddName:
		name = "Mock, 😀 \x00\x1b[0m ：/'*"
	case Stubborn:
		child := exec.Command(os.Args[0], mockArgument, string(Mute))
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if err := child.Start(); err != nil {
			panic(err)
		}
		name = fmt.Sprint(os.Getpid(), child.Process.Pid)
		defer hang()
	}
	var pos *position.Position
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		words := strings.Fields(input.Text())
		switch words[0] {
		case "usi":
			fmt.Printf("A banner\r\nid name %s\r\nid author A. N. Other\r\n", name)
			fmt.Print("option name Style type combo default plain var plain var all promotions\noption name Clear type button\nusiok\r\n")
		case "setoption":
			switch {
			case len(words) == 3 && words[2] == "Clear":
			case words[2] == "Steel":
				fmt.Println("info string unknown option", words[2])
			case words[2] != "Style":
				fmt.Println("No such option:", words[2])
			case strings.Join(words[3:], " ") == "value all promotions":
				fault = Sound
			}
		case "isready":
			if fault == LoadsSlowly {
				time.Sleep(50 * time.Millisecond)
			}
			fmt.Println("readyok")
		case "position":
			pos, _ = position.Parse(input.Text())
		case "go":
			answerGo(fault, pos, words)
		case "stop", "ponderhit":
			if fault == Ponders {
				fmt.Println("bestmove", firstMove(pos))
			}
		case "quit":
			return
		}
	}
}
