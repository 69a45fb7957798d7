// Package boards holds positions for the Python package's Boards, and works on
// many of them in each call.
//
// A call and its reply are each a frame: the length of the rest as a uint32, one
// byte, and a body. The byte of a call is its operation, and that of a reply its
// status. The body of a call is:
//
//	int32    the number of boards chosen, or -1 for all
//	int32    a number, whose meaning depends on the operation
//	int32... the boards chosen
//	...      data, in a form that depends on the operation
//
// Numbers have the machine's byte order. A call that fails changes no board.
package boards

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/idaten-go/shogi/cmd/idaten/internal/python/shared"
	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// operations are numbered as by the class Op of the Python package. Each appends
// its answer to server.reply.
var operations = [...]func(*server, *call) error{
	(*server).echo,
	(*server).configure,
	(*server).reset,
	(*server).pushLabels,
	(*server).pushMoves,
	(*server).pop,
	(*server).copy,
	(*server).encode,
	(*server).legalLabels,
	(*server).legalMoves,
	(*server).facts,
	(*server).sfens,
	(*server).histories,
	(*server).outcomes,
	(*server).mates,
	(*server).visit,
	(*server).draw,
	(*server).packGame,
}

// The statuses of a reply.
const (
	statusDone    = iota
	statusRefused // the body is a message
	statusIllegal // the body is an illegalMove, as JSON
)

const frameHeaderSize = 5

var order = binary.NativeEndian

// A call is the body of a request.
type call struct {
	boards []int32 // each is in range
	number int
	data   []byte
}

type server struct {
	ctx    context.Context
	in     *bufio.Reader
	memory *shared.Memory
	reply  []byte
	// peeked is set while a goroutine may be waiting for input, and is closed when it is done.
	peeked chan struct{}

	boards  []position.Position
	all     []int32 // the number of each board
	options dataset.Options
	referee game.Referee
	// declares is whether a player who would win by declaring does so.
	declares bool
	batch    *dataset.Batch
	slotSize int
	// visited is the text of board 0, if visit was the last to change a board.
	visited []byte
}

// Serve answers calls until in ends.
func Serve(ctx context.Context, in *bufio.Reader, out io.Writer, memory *shared.Memory) error {
	s := &server{ctx: ctx, in: in, memory: memory}
	var frame []byte
	var c call
	for {
		var err error
		if frame, err = s.readFrame(frame); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.reply = append(s.reply[:0], make([]byte, frameHeaderSize)...)
		if err := s.answer(frame, &c); err != nil {
			s.refuse(err)
		}
		order.PutUint32(s.reply, uint32(len(s.reply)-4))
		if _, err := out.Write(s.reply); err != nil {
			return err
		}
	}
}

// readFrame returns what follows the length, in the memory of frame if that has room.
func (s *server) readFrame(frame []byte) ([]byte, error) {
	if s.peeked != nil {
		<-s.peeked
		s.peeked = nil
	}
	frame = slices.Grow(frame[:0], 4)[:4]
	if _, err := io.ReadFull(s.in, frame); err != nil {
		return nil, err
	}
	length := int(order.Uint32(frame))
	if length < 0 {
		return nil, errMalformed
	}
	frame = slices.Grow(frame[:0], length)[:length]
	_, err := io.ReadFull(s.in, frame)
	return frame, err
}

var errMalformed = errors.New("the call is malformed")

func (s *server) answer(frame []byte, c *call) error {
	if len(frame) < 9 || int(frame[0]) >= len(operations) {
		return errMalformed
	}
	count := int(int32(order.Uint32(frame[1:])))
	*c = call{boards: s.all, number: int(int32(order.Uint32(frame[5:]))), data: frame[9:]}
	if count > len(c.data)/4 {
		return errMalformed
	} else if count >= 0 {
		c.boards, c.data = int32s(c.data[:4*count]), c.data[4*count:]
		if err := s.checkRange(c.boards); err != nil {
			return err
		}
	}
	return operations[frame[0]](s, c)
}

func (s *server) checkRange(boards []int32) error {
	for _, b := range boards {
		if b < 0 || int(b) >= len(s.boards) {
			return fmt.Errorf("there is no board %d", b)
		}
	}
	return nil
}

func (s *server) refuse(err error) {
	s.reply = s.reply[:frameHeaderSize]
	if illegal, ok := errors.AsType[*illegalMove](err); ok {
		s.reply[4] = statusIllegal
		_ = s.appendJSON(illegal) // numbers and strings cannot fail
	} else {
		s.reply[4] = statusRefused
		s.reply = append(s.reply, err.Error()...)
	}
}

func (s *server) appendJSON(answer any) error {
	data, err := json.Marshal(answer)
	s.reply = append(s.reply, data...)
	return err
}

func int32s(data []byte) []int32 {
	numbers := make([]int32, len(data)/4)
	for i := range numbers {
		numbers[i] = int32(order.Uint32(data[4*i:]))
	}
	return numbers
}

// echo lets a caller that was interrupted find the end of the replies that it missed.
func (s *server) echo(c *call) error {
	s.reply = append(s.reply, c.data...)
	return nil
}

// whileWanted returns a context for long work. It ends if the input does, or if more
// comes, since a caller sends nothing until it has its reply or has given that up.
// Call done after the work. Short work is spared the goroutine that watches.
func (s *server) whileWanted() (ctx context.Context, done func()) {
	ctx, cancel := context.WithCancel(s.ctx)
	peeked := make(chan struct{})
	watch := time.AfterFunc(50*time.Millisecond, func() {
		defer close(peeked)
		_, _ = s.in.Peek(1) // the next read gets any error again
		cancel()
	})
	return ctx, func() {
		if cancel(); !watch.Stop() {
			s.peeked = peeked
		}
	}
}
