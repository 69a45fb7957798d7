package main

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progressDelay keeps the bar from flashing up for work that is soon done.
const progressDelay = 500 * time.Millisecond

// progress is a bar with the time left. Its methods do nothing on nil, which is
// what newProgress gives unless it has a terminal to draw on.
type progress struct {
	w     io.Writer
	label string
	start time.Time
	bar   *progressbar.ProgressBar // nil until progressDelay has passed
	first int64                    // what was done before this run; -1 until known
}

func newProgress(w io.Writer, label string) *progress {
	if !writesToTerminal(w) {
		return nil
	}
	return &progress{w: w, label: label, start: time.Now(), first: -1}
}

// set says that done of total units are finished. What the first call reports
// is left out of the bar, or resumed work would spoil the estimate. A negative
// total is unknown, and gives a running count in place of the bar.
func (p *progress) set(done, total int64) {
	if p == nil {
		return
	}
	known := total >= 0
	if !known {
		p.first, total = 0, -1
	} else if p.first < 0 {
		p.first = done
	}
	if known && done >= total || time.Since(p.start) < progressDelay {
		return
	}
	if p.bar == nil {
		if known && p.first*100 >= total {
			p.label += fmt.Sprintf(", resumed at %d%%", 100*p.first/total)
		}
		p.bar = progressbar.NewOptions64(total-p.first,
			progressbar.OptionSetWriter(p.w),
			progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetPredictTime(true),
			progressbar.OptionShowCount(),                 // or it is redrawn only at each whole percent
			progressbar.OptionSetSpinnerChangeInterval(0), // or a goroutine draws it again after clear
			progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
	_ = p.bar.Set64(done - p.first) // a bar that cannot be drawn is no reason to stop
}

// clear takes the bar off the screen. Call it before printing anything else.
func (p *progress) clear() {
	if p != nil && p.bar != nil {
		_ = p.bar.Clear()
	}
}
