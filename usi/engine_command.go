package usi

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/idaten-go/shogi/position"
)

// Command is a command of the author's own. It gets the words after its name and
// a copy of the position that was last set, and prints whole lines to out. Its
// error is printed, and the engine goes on.
//
// It waits its turn as a search does, after [Engine.Ready]. The context ends at
// stop. It does not end at quit, which a script sends without waiting.
type Command func(ctx context.Context, pos *position.Position, args []string, out io.Writer) error

func checkCommands(commands map[string]Command) error {
	for name, command := range commands {
		if !isWord(name) || slices.Contains(commandNames, name) || command == nil {
			return fmt.Errorf("command %q: it needs a function, and a name of one word that USI does not have", name)
		}
	}
	return nil
}

func (s *session) newCommandJob(command Command, line words) *job {
	name := line.next()
	return &job{task: commandTask, pos: s.pos, command: func(ctx context.Context, pos *position.Position) any {
		if pos == nil {
			return errorLine(fmt.Errorf("%s: the last position was rejected", name))
		}
		if err := command(ctx, pos.Clone(), line, s.out); err != nil {
			return errorLine(fmt.Errorf("%s: %w", name, err))
		}
		return nil
	}}
}
