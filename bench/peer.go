package bench

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/sys/process"
	"github.com/idaten-go/shogi/usi"
)

// Peer is another program to time on the perft workloads or the search walk.
// [ParsePeer] makes one.
type Peer struct {
	name, protocol, leaves, command string
}

// peerName needs no quoting in any output format. Compiling it takes a
// millisecond, which every other command would pay at start.
var peerName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN][\pL\pN._+-]{0,31}$`) })

// ParsePeer reads NAME=PROTOCOL:LEAVES:COMMAND.
//
// PROTOCOL is "usi" for an engine that has go perft, or "file" for a command
// that is given a depth and a file of SFENs and prints nodes and seconds.
// LEAVES is "list" if it writes out the moves of the last ply, or "count" if it
// only counts them. It is "walk" for a file peer that does the search walk of
// docs/bench.md, and "eval" for one that does the evaluated walk. COMMAND is split
// into words at white space outside quotes, and is run without a shell.
func ParsePeer(text string) (Peer, error) {
	name, rest, _ := strings.Cut(text, "=")
	parts := strings.SplitN(rest, ":", 3)
	if len(parts) < 3 {
		return Peer{}, fmt.Errorf("%.200q is not NAME=PROTOCOL:LEAVES:COMMAND, such as other=usi:list:./engine", text)
	}
	word := func(s string) string { return strings.ToLower(strings.TrimSpace(s)) }
	p := Peer{strings.TrimSpace(name), word(parts[0]), word(parts[1]), strings.TrimSpace(parts[2])}
	if _, err := bitboard.ParseBackend(p.name); err == nil {
		return Peer{}, fmt.Errorf("a peer cannot have the name of the back end %s", p.name)
	}
	switch {
	case !peerName().MatchString(p.name):
		return Peer{}, fmt.Errorf("invalid peer name %.40q: want up to 32 letters and digits, with any of . _ + - after the first", p.name)
	case p.protocol != "usi" && p.protocol != "file":
		return Peer{}, p.blame(fmt.Errorf("invalid protocol %.40q: want usi or file", p.protocol))
	case p.leaves != "list" && p.leaves != "count" && p.leaves != "walk" && p.leaves != evalGroup:
		return Peer{}, p.blame(fmt.Errorf("invalid leaves %.40q: want list, count, walk or eval", p.leaves))
	case (p.leaves == "walk" || p.leaves == evalGroup) && p.protocol != "file":
		return Peer{}, p.blame(fmt.Errorf("USI has no command for the walk: want file:%s", p.leaves))
	}
	if _, err := process.SplitCommand(p.command); err != nil {
		return Peer{}, p.blame(err)
	}
	return p, nil
}

func (p Peer) blame(err error) error { return fmt.Errorf("peer %s: %w", p.name, err) }

// A runningPeer is a peer that has shown that it answers.
type runningPeer struct {
	Peer
	timeout time.Duration
	engine  *usi.Client // nil under the file protocol

	lastTree   *tree
	lastRound  int
	lastSample sample
}

// start tries the peer on a small count, so that a fault shows before the
// first round and an engine's first-time work is not timed.
func (p Peer) start(ctx context.Context, timeout time.Duration, network *Network) (*runningPeer, error) {
	r := &runningPeer{Peer: p, timeout: timeout}
	if p.protocol == "usi" {
		var err error
		if r.engine, err = usi.Start(ctx, usi.Config{Command: p.command, Timeout: timeout}); err != nil {
			return nil, p.blame(err)
		}
	}
	small := &tree{sfens: []string{corpus.Start}, depth: 3}
	if p.leaves == evalGroup {
		small.network = network.path
	}
	if _, err := r.count(ctx, small); err != nil {
		r.stop()
		return nil, p.blame(err)
	}
	return r, nil
}

func (r *runningPeer) stop() {
	if r.engine != nil {
		r.engine.Close()
	}
}

// measure runs t once a round, although two workloads, such as count and
// plain-count, ask for it.
func (r *runningPeer) measure(ctx context.Context, t *tree, round int) (sample, error) {
	if t == r.lastTree && round == r.lastRound {
		return r.lastSample, nil
	}
	s, err := r.count(ctx, t)
	switch {
	case err != nil:
		return sample{}, err
	case s.items == 0:
		return sample{}, errors.New("it counted no nodes")
	case !isTime(s.seconds):
		return sample{}, fmt.Errorf("%g seconds is no possible time", s.seconds)
	}
	r.lastTree, r.lastRound, r.lastSample = t, round, s
	return s, nil
}

func (r *runningPeer) count(ctx context.Context, t *tree) (s sample, err error) {
	switch {
	case r.leaves == "walk" || r.leaves == evalGroup:
		return r.walkByFile(ctx, t)
	case r.engine == nil:
		return r.countByFile(ctx, t)
	}
	for _, pos := range parseAll(t.sfens) {
		answer, err := r.engine.Perft(ctx, pos, t.depth, r.timeout)
		if err != nil {
			return sample{}, err
		}
		s.items += answer.Nodes
		s.seconds += answer.Time.Seconds()
	}
	return s, nil
}
