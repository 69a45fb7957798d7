package usitest

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// PonderLines is how many info lines Ponders prints: far more than a pipe holds.
const PonderLines = 20_000

func answerGo(fault Fault, pos *position.Position, words []string) {
	switch {
	case fault == Dies:
		fmt.Fprintln(os.Stderr, "assertion failed")
		os.Exit(3)
	case fault == Ignores:
	case fault == Searches:
		fmt.Println("bestmove 7g7f")
	case fault == Resigns:
		fmt.Println("bestmove resign")
	case fault == Declares:
		fmt.Println("bestmove win")
	case fault == Garbles:
		fmt.Println("checkmate soon\nbestmove e2e4")
	case fault == Babbles:
		for {
			fmt.Print("and so on ")
		}
	case fault == Floods:
		for {
			fmt.Println("info string and so on")
		}
	case fault == Ponders:
		fmt.Print(strings.Repeat("info depth 1 nodes 1\n", PonderLines))
	case len(words) == 3 && words[1] == "perft":
		depth, _ := strconv.Atoi(words[2])
		answerPerft(fault, pos, depth)
	default:
		fmt.Println("info depth 1 score cp 7 pv", firstMove(pos))
		fmt.Println("bestmove", firstMove(pos))
		if fault == Echoes {
			fmt.Println("bestmove", firstMove(pos))
		}
	}
}

func firstMove(pos *position.Position) shogi.Move {
	for m := range movegen.Moves(pos, movegen.LegalAll) {
		return m
	}
	return shogi.ResignMove
}

// lastTotal is the line that EchoesLate repeats.
var lastTotal string

func answerPerft(fault Fault, pos *position.Position, depth int) {
	if fault == HangsDeep && depth > 1 {
		return
	}
	if fault == EchoesLate {
		fmt.Print(lastTotal)
	}
	lastTotal = fmt.Sprintf("\nNodes searched: %d\n\n", count(fault, pos, depth, fault != EchoesBare))
	fmt.Print(lastTotal)
	switch fault {
	case Echoes, EchoesBare:
		fmt.Print(lastTotal)
	case EchoesAll:
		answerPerft(Sound, pos, depth)
	case TwoTotals:
		fmt.Println("Nodes searched: 1")
	}
}

func count(fault Fault, pos *position.Position, depth int, divide bool) (total int) {
	if depth == 0 {
		return 1
	}
	for m := range movegen.Moves(pos, movegen.LegalAll) {
		if fault == NoPromotions && m.IsPromotion() {
			continue
		}
		pos.Do(m)
		n := count(fault, pos, depth-1, false)
		pos.Undo()
		if total += n; divide {
			fmt.Printf("%v: %d\n", m, n)
		}
	}
	return total
}
