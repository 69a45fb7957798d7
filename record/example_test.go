package record_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

func Example() {
	var file bytes.Buffer
	w := record.NewWriter(&file, record.HCPE)
	m, _ := shogi.ParseMove("7g7f")
	if err := w.Write(position.Start(), record.Record{Move: m, Score: 40, Result: record.Win}); err != nil {
		log.Fatal(err)
	}
	if err := w.Flush(); err != nil {
		log.Fatal(err)
	}

	r := record.NewReader(&file, record.HCPE)
	var pos position.Position // refilled by each Read
	for {
		rec, err := r.Read(&pos)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(pos.SFEN(), rec.Move, rec.Score, rec.Result)
	}
	// Output: lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1 7g7f 40 win
}

func ExampleFormat_Unpack() {
	handicap, _ := position.Parse("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1")
	code, _ := record.PSV.Pack(handicap)

	var pos position.Position
	err := record.PSV.Unpack(&code, &pos)
	fmt.Println(pos.SFEN(), err)
	// Output: lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 <nil>
}

func ExampleFormat_PackMove() {
	for _, text := range []string{"7g7f", "8h2b+", "P*5e"} {
		m, _ := shogi.ParseMove(text)
		hcpe, _ := record.HCPE.PackMove(m)
		psv, _ := record.PSV.PackMove(m)
		fmt.Printf("%-5s  hcpe %#04x  psv %#04x\n", m, hcpe, psv)
	}
	// Output:
	// 7g7f   hcpe 0x1e3b  psv 0x1e3b
	// 8h2b+  hcpe 0x630a  psv 0xa30a
	// P*5e   hcpe 0x28a8  psv 0x40a8
}

func ExampleHCPE3Reader() {
	start, _ := record.HCPE.Pack(position.Start())
	pawn, _ := shogi.ParseMove("7g7f")
	rook, _ := shogi.ParseMove("2h6h")
	var file bytes.Buffer
	w := record.NewHCPE3Writer(&file)
	err := w.Write(&record.HCPE3Game{Start: start, Result: record.Draw, Flags: record.MoveLimit, Moves: []record.HCPE3Move{
		{Move: pawn, Score: 40, Candidates: []record.HCPE3Candidate{{Move: pawn, Visits: 700}, {Move: rook, Visits: 100}}},
	}})
	if err := errors.Join(err, w.Flush()); err != nil {
		log.Fatal(err)
	}

	r := record.NewHCPE3Reader(&file)
	var game record.HCPE3Game // refilled by each Read
	var pos position.Position
	for {
		if err := r.Read(&game); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		_ = record.HCPE.Unpack(&game.Start, &pos) // the reader has checked it
		for _, m := range game.Moves {
			fmt.Println(pos.Turn(), m.Move, m.Candidates, game.Result, game.Flags)
			if !m.Move.IsSpecial() {
				pos.Do(m.Move)
			}
		}
	}
	// Output: black 7g7f [{7g7f 700} {2h6h 100}] draw move-limit
}
