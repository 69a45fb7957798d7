package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idaten-go/shogi/internal/sys/process"
)

// countByFile runs "COMMAND DEPTH FILE" and reads its "NODES SECONDS".
func (r *runningPeer) countByFile(ctx context.Context, t *tree) (sample, error) {
	output, err := r.runOnFile(ctx, t)
	if err != nil {
		return sample{}, err
	}
	if s, _, ok := parseTiming(output, 0); ok {
		return s, nil
	}
	return sample{}, fmt.Errorf(`it printed %.200q, not one line of NODES SECONDS such as "25470 0.0002"`, output)
}

// walkByFile runs "COMMAND DEPTH FILE mate", or "no-mate", or with a network's file
// in that place, and reads its totals.
func (r *runningPeer) walkByFile(ctx context.Context, t *tree) (sample, error) {
	variant, totals := withoutMates, "CHECKSUM MATES EXCHANGES REPETITIONS"
	switch {
	case t.network != "":
		variant, totals = t.network, totals+" SCORES"
	case t.seeksMates:
		variant = withMates
	}
	output, err := r.runOnFile(ctx, t, variant)
	if err != nil {
		return sample{}, err
	}
	if s, n, ok := parseTiming(output, len(strings.Fields(totals))); ok && slices.Min(n[:4]) >= 0 && n[0] <= math.MaxUint32 {
		s.walk = &WalkTotals{uint32(n[0]), uint64(n[1]), uint64(n[2]), uint64(n[3]), append(n, 0)[4]}
		return s, nil
	}
	return sample{}, fmt.Errorf("it printed %.200q, not one line of NODES SECONDS %s with an unsigned 32-bit checksum", output, totals)
}

// parseTiming reads NODES SECONDS and n more whole numbers.
func parseTiming(output string, n int) (s sample, more []int64, ok bool) {
	fields := strings.Fields(output)
	if len(fields) != 2+n {
		return sample{}, nil, false
	}
	errs := make([]error, 2+n)
	s.items, errs[0] = strconv.ParseUint(fields[0], 10, 64)
	s.seconds, errs[1] = strconv.ParseFloat(fields[1], 64)
	more = make([]int64, n)
	for i := range more {
		more[i], errs[2+i] = strconv.ParseInt(fields[2+i], 10, 64)
	}
	return s, more, errors.Join(errs...) == nil
}

// runOnFile runs "COMMAND DEPTH FILE ARG..." with t's positions in the file.
func (r *runningPeer) runOnFile(ctx context.Context, t *tree, args ...string) (string, error) {
	words, err := process.SplitCommand(r.command)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp("", "idaten-*.sfen")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name()) //nolint:errcheck // a leftover file does not spoil the result
	_, err = file.WriteString(strings.Join(t.sfens, "\n") + "\n")
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	return outputOf(ctx, slices.Concat(words, []string{strconv.Itoa(t.depth), file.Name()}, args), r.timeout)
}

// outputOf runs a program to its end and returns its standard output.
func outputOf(ctx context.Context, words []string, timeout time.Duration) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it did not finish within %v", timeout))
	defer cancel()
	var stdout, stderr firstBytes
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second // a child may hold the pipes open
	err := process.Run(ctx, cmd)
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil && len(stderr) > 0:
		return "", fmt.Errorf("%w; it said %.200q", err, bytes.TrimSpace(stderr))
	}
	return string(stdout), err
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (f *firstBytes) Write(b []byte) (int, error) {
	const keep = 4096
	*f = append(*f, b[:min(len(b), keep-len(*f))]...)
	return len(b), nil
}
