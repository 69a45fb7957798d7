package bench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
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

// ratio is a back end's speed on a workload over that of the fastest peer.
func (x *index) ratio(workload, backend string) (float64, bool) {
	own, hasOwn := x.lookUp(workload, backend)
	s := x.of(workload)
	if !hasOwn || s.fastestPeer == nil {
		return 0, false
	}
	return own.speed().median / s.peerSpeed, true
}

// meanRatio is the geometric mean of the ratios of a group of perft workloads,
// if the report has all four.
func (x *index) meanRatio(group, backend string) (float64, bool) {
	logs := 0.0
	for _, name := range treeNames() {
		ratio, ok := x.ratio(group+"/"+name, backend)
		if !ok {
			return 0, false
		}
		logs += math.Log(ratio)
	}
	return math.Exp(logs / float64(len(treeNames()))), true
}

var treeNames = sync.OnceValue(func() (names []string) {
	for _, t := range trees() {
		names = append(names, t.name)
	}
	return names
})

// ratioTable has a header and a row for each workload that a peer ran, group by
// group, with the mean of each group of perfts. It is empty without peers.
func (x *index) ratioTable() (rows [][]string) {
	backends := distinct(backendOf, x)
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
	addGroup := func(group string, members []string) {
		for _, member := range members {
			name := group + "/" + member
			if peer := x.of(name).fastestPeer; peer != nil {
				addRow(name, peer.Peer, name, x.ratio)
			}
		}
	}
	for _, group := range walkGroups {
		addGroup(group, []string{withMates, withoutMates})
	}
	for _, name := range distinct(workloadOf, x) {
		if network, ok := strings.CutPrefix(name, evalGroup+"/"); ok {
			addGroup(evalGroup, []string{network})
		}
	}
	for _, group := range comparedGroups {
		addGroup(group, treeNames())
		addRow(group+", geometric mean", "", group, x.meanRatio)
	}
	if rows == nil {
		return nil
	}
	return slices.Insert(rows, 0, append([]string{"workload", "fastest peer"}, backends...))
}

// miscounts reports whether result is a peer's whose node count is not the true one.
func (x *index) miscounts(result Result) bool {
	own := x.of(result.Workload).own
	return result.Peer != "" && own != nil && own.Items != result.Items
}

// remark says where a peer's counts are not the back ends'. It is empty if nowhere.
func (x *index) remark(peer Result) string {
	own := x.of(peer.Workload).own
	if peer.Peer == "" || own == nil {
		return ""
	}
	var remarks []string
	compare := func(what string, theirs, ours uint64) {
		if theirs != ours {
			remarks = append(remarks, fmt.Sprintf("%d %s, not %d", theirs, what, ours))
		}
	}
	compare("nodes", peer.Items, own.Items)
	if peer.Walk != nil && own.Walk != nil {
		compare("mates in one", peer.Walk.Mates, own.Walk.Mates)
		compare("safe captures", peer.Walk.Exchanges, own.Walk.Exchanges)
		compare("repetitions", peer.Walk.Repetitions, own.Walk.Repetitions)
	}
	if remarks == nil {
		return ""
	}
	return "counted " + strings.Join(remarks, "; ")
}
