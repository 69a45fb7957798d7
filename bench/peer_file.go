package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/idaten-go/shogi/internal/process"
)

// countByFile runs "COMMAND DEPTH FILE" and reads its "NODES SECONDS".
func countByFile(ctx context.Context, command string, sfens []string, depth int, timeout time.Duration) (s sample, err error) {
	words, err := process.SplitCommand(command)
	if err != nil {
		return sample{}, err
	}
	file, err := os.CreateTemp("", "idaten-*.sfen")
	if err != nil {
		return sample{}, err
	}
	defer os.Remove(file.Name()) //nolint:errcheck // a leftover file does not spoil the result
	_, err = file.WriteString(strings.Join(sfens, "\n") + "\n")
	if err = errors.Join(err, file.Close()); err != nil {
		return sample{}, err
	}
	output, err := outputOf(ctx, append(words, strconv.Itoa(depth), file.Name()), timeout)
	if err != nil {
		return sample{}, err
	}
	if fields := strings.Fields(output); len(fields) == 2 {
		nodes, errNodes := strconv.ParseUint(fields[0], 10, 64)
		seconds, errSeconds := strconv.ParseFloat(fields[1], 64)
		if errNodes == nil && errSeconds == nil {
			return sample{items: nodes, seconds: seconds}, nil
		}
	}
	return sample{}, fmt.Errorf(`it printed %.200q, not one line of NODES SECONDS such as "25470 0.0002"`, output)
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
