package bench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// speed is a result's items a second.
type speed struct {
	median float64
	// low and high are the quartiles, rounded outwards to a whole round: the
	// extremes of up to four rounds.
	low, high float64
}

func (r Result) speed() speed {
	seconds := slices.Sorted(slices.Values(r.Seconds))
	last, items := len(seconds)-1, float64(r.Items)
	return speed{
		median: items / ((seconds[last/2] + seconds[(last+1)/2]) / 2),
		low:    items / seconds[last-last/4],
		high:   items / seconds[last/4],
	}
}

// millions is the median in millions a second.
func (s speed) millions() string { return figure(s.median / 1e6) }

// spread is half the distance between the quartiles, as a share of the median.
// One round has none.
func (r Result) spread() string {
	if len(r.Seconds) == 1 {
		return ""
	}
	s := r.speed()
	return fmt.Sprintf("±%.0f%%", 100*(s.high-s.low)/2/s.median)
}

// figure writes v with three significant digits, or all of its whole part.
func figure(v float64) string {
	return strconv.FormatFloat(v, 'f', max(0, 2-int(math.Floor(math.Log10(v)))), 64)
}

func times(ratio float64) string { return figure(ratio) + "x" }

// fastestPeer returns the peer that has the best median on a workload.
func (r *Report) fastestPeer(workload string) (fastest Result, ok bool) {
	for _, result := range r.find(workload) {
		if result.Peer != "" && (!ok || result.speed().median > fastest.speed().median) {
			fastest, ok = result, true
		}
	}
	return fastest, ok
}

// ratio is a back end's speed on a workload over that of the fastest peer.
func (r *Report) ratio(workload, backend string) (float64, bool) {
	own, hasOwn := r.lookUp(workload, backend)
	peer, hasPeer := r.fastestPeer(workload)
	if !hasOwn || !hasPeer {
		return 0, false
	}
	return own.speed().median / peer.speed().median, true
}

// meanRatio is the geometric mean of the ratios of a group of perft workloads,
// if the report has all four.
func (r *Report) meanRatio(group, backend string) (float64, bool) {
	logs, all := 0.0, trees()
	for _, t := range all {
		ratio, ok := r.ratio(group+"/"+t.name, backend)
		if !ok {
			return 0, false
		}
		logs += math.Log(ratio)
	}
	return math.Exp(logs / float64(len(all))), true
}

// ratioTable has a header and a row for each workload that a peer ran, group by
// group, with each group's mean. It is empty without peers.
func (r *Report) ratioTable() (rows [][]string) {
	backends := distinct(backendOf, r)
	addRow := func(name, peer, of string, ratio func(of, backend string) (float64, bool)) {
		row, filled := []string{name, peer}, false
		for _, backend := range backends {
			cell := ""
			if v, ok := ratio(of, backend); ok {
				cell, filled = times(v), true
			}
			row = append(row, cell)
		}
		if filled {
			rows = append(rows, row)
		}
	}
	for _, group := range comparedGroups {
		for _, t := range trees() {
			name := group + "/" + t.name
			peer, _ := r.fastestPeer(name)
			addRow(name, peer.Peer, name, r.ratio)
		}
		addRow(group+", geometric mean", "", group, r.meanRatio)
	}
	if rows == nil {
		return nil
	}
	return slices.Insert(rows, 0, append([]string{"workload", "fastest peer"}, backends...))
}

// countOffBy says how far a peer's count is from the true one, if it is.
func (r *Report) countOffBy(peer Result) (note string, differs bool) {
	for _, own := range r.find(peer.Workload) {
		if own.Backend != "" && peer.Peer != "" && own.Items != peer.Items {
			return fmt.Sprintf("counted %d nodes, not %d", peer.Items, own.Items), true
		}
	}
	return "", false
}
