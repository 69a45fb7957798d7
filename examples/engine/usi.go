package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// engine is the state of one USI conversation.
type engine struct {
	out   *log.Logger // writes whole lines, from any goroutine
	pos   *position.Position
	table table

	// The latest go command, which runs in a goroutine of its own.
	order  order
	cancel context.CancelFunc
	done   chan struct{}
}

// serve answers USI commands until quit or the end of the input.
func serve(in io.Reader, out io.Writer) error {
	e := &engine{out: log.New(out, "", 0), pos: position.Start(), table: newTable(defaultHashMB)}
	defer e.finish()
	lines := bufio.NewReaderSize(in, position.MaxTextLen)
	for {
		line, err := readLine(lines)
		words := strings.Fields(line)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongLine):
			e.out.Println("info string", err)
		case err != nil:
			return err
		case len(words) == 0:
		case words[0] == "quit":
			// Scripts send quit straight after go perft, and want the count.
			if e.order.task != countTask {
				e.stop()
			}
			return nil
		default:
			if err := e.execute(words[0], words[1:]); err != nil {
				e.out.Println("info string", err)
			}
		}
	}
}

var errLongLine = errors.New("the line is too long")

// readLine returns the next line, or skips it if it overflows r's buffer.
func readLine(r *bufio.Reader) (string, error) {
	line, more, err := r.ReadLine()
	if !more {
		return strings.TrimPrefix(string(line), "\ufeff"), err
	}
	for more {
		_, more, _ = r.ReadLine() // the next call meets any error again
	}
	return "", errLongLine
}

func (e *engine) execute(command string, args []string) error {
	switch command {
	case "usi":
		e.out.Println("id name Idaten example")
		e.out.Println("id author Idaten")
		e.out.Printf("option name USI_Hash type spin default %d min 1 max %d", defaultHashMB, maxHashMB)
		e.out.Println("usiok")
	case "isready":
		e.out.Println("readyok")
	case "setoption":
		return e.setOption(args)
	case "usinewgame":
		e.finish()
		clear(e.table)
	case "position":
		pos, err := position.Parse(strings.Join(args, " "))
		if err != nil {
			return fmt.Errorf("position unchanged: %w", err)
		}
		e.pos = pos
	case "go":
		o, err := parseOrder(args, e.pos.Turn())
		if err != nil {
			return fmt.Errorf("go: %w", err)
		}
		e.start(o)
	case "stop", "gameover":
		e.stop()
	default:
		return fmt.Errorf("unknown command %.40q", command)
	}
	return nil
}

func (e *engine) setOption(args []string) error {
	if len(args) != 4 || args[0] != "name" || args[2] != "value" {
		return errors.New("want setoption name NAME value VALUE")
	}
	switch name, value := args[1], args[3]; name {
	case "USI_Hash":
		mb, err := strconv.Atoi(value)
		if err != nil || mb < 1 || mb > maxHashMB {
			return fmt.Errorf("USI_Hash takes 1 to %d megabytes, not %.40q", maxHashMB, value)
		}
		e.finish()
		e.table = newTable(mb)
	case "USI_Ponder": // sent unasked; a bestmove without a ponder move declines it
	default:
		return fmt.Errorf("unknown option %.40q", name)
	}
	return nil
}

// start carries out o in the background, so that stop can still be read.
func (e *engine) start(o order) {
	e.finish()
	ctx, cancel := context.WithCancel(context.Background())
	e.order, e.cancel, e.done = o, cancel, make(chan struct{})
	pos, limit := e.pos.Clone(), newLimit(ctx, o)
	go func() {
		defer close(e.done)
		defer cancel()
		switch o.task {
		case countTask:
			divide(pos, o.depth, limit, e.out)
		case mateTask:
			e.out.Println("checkmate", solve(pos, limit))
		case playTask:
			best := newSearcher(pos, e.table, limit).deepen(o, e.out)
			if o.infinite {
				<-ctx.Done() // USI allows no answer before stop
			}
			e.out.Println("bestmove", best)
		}
	}()
}

// stop ends the running go command, if there is one, and waits for its answer.
func (e *engine) stop() {
	if e.done != nil {
		e.cancel()
		<-e.done
	}
}

// finish is like stop but lets a command with a limit reach it, so that a
// script piped to the engine gets full answers.
func (e *engine) finish() {
	if e.done != nil && !e.order.infinite {
		<-e.done
	}
	e.stop()
}

// formatLine writes moves as USI does.
func formatLine(moves []shogi.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return strings.Join(words, " ")
}
