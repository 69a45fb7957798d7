package main

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/idaten-go/shogi/internal/textio"
	"github.com/idaten-go/shogi/mate"
)

// mateBacklog is how many answers may wait for a slow problem before them.
const mateBacklog = 4096

// mateTask is a line of the file. Its answer or its error stands once done is closed.
type mateTask struct {
	textio.Line
	answer *mateAnswer
	err    error
	// unreadable says that err is of the file, and not of a line.
	unreadable bool
	done       chan struct{}
}

// solveFile answers each line of --file, in order, with the problems spread over the threads.
func (m *mateCommand) solveFile(summary *mateSummary) error {
	solvers, err := m.solvers(m.threads)
	if err != nil {
		return err
	}
	r, err := openInput(m.cmd, m.input.file)
	if err != nil {
		return giveUp(m.cmd, m.input.json, 0, err)
	}
	ctx, cancel := context.WithCancel(m.cmd.Context())
	var running sync.WaitGroup
	defer func() {
		cancel()
		_ = r.Close() // only read
		running.Wait()
	}()

	inOrder, unsolved := make(chan *mateTask, mateBacklog), make(chan *mateTask)
	running.Go(func() { readTasks(ctx, r, inOrder, unsolved) })
	for _, solver := range solvers {
		running.Go(func() {
			for task := range unsolved {
				task.answer, task.err = m.solve(ctx, solver, task.Text)
				task.Text = ""
				close(task.done)
			}
		})
	}
	return m.printTasks(inOrder, summary)
}

// readTasks sends every line of r to inOrder, and those that could be read to unsolved too.
func readTasks(ctx context.Context, r io.Reader, inOrder, unsolved chan<- *mateTask) {
	defer close(inOrder)
	defer close(unsolved)
	for line, err := range textio.Items(r) {
		task := &mateTask{Line: line, err: err, done: make(chan struct{})}
		select {
		case inOrder <- task:
		case <-ctx.Done():
			return
		}
		if err != nil {
			task.unreadable = !errors.Is(err, textio.ErrTooLong)
			close(task.done)
		} else {
			unsolved <- task // the solvers give up at once when ctx ends
		}
	}
}

// printTasks prints the answers in order. After Ctrl-C it goes on to the last
// problem that has one, so that no mate is lost behind a harder problem.
func (m *mateCommand) printTasks(tasks <-chan *mateTask, summary *mateSummary) error {
	bar, total := newProgress(m.cmd.ErrOrStderr(), "problems"), int64(-1)
	defer bar.clear()
	if bar != nil {
		total = countLines(m.input.file)
		bar.set(0, total)
	}
	ctx, out := m.cmd.Context(), lineAnswers{cmd: m.cmd, json: m.input.json}
	var due []*mateTask
	for task := range tasks {
		if <-task.done; task.unreadable {
			return giveUp(m.cmd, m.input.json, 0, task.err)
		}
		if due = append(due, task); ctx.Err() != nil && (task.err != nil || task.answer.verdict == mate.Unknown) {
			continue
		}
		bar.clear()
		for _, task := range due {
			var a answer
			if task.err == nil {
				a = task.answer
				summary.add(task.answer)
			}
			if err := out.print(task.Number, a, task.err); err != nil {
				return err
			}
		}
		due = due[:0]
		bar.set(int64(out.total), total)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return out.end()
}

// countLines is the number of answers that a file needs, or -1 if it cannot be read twice.
func countLines(name string) (n int64) {
	if info, err := os.Stat(name); name == "-" || err != nil || !info.Mode().IsRegular() {
		return -1
	}
	file, err := os.Open(name)
	if err != nil {
		return -1
	}
	defer file.Close() //nolint:errcheck // only read
	for range textio.Items(file) {
		n++
	}
	return n
}
