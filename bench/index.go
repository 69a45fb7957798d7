package bench

// An index finds a report's results at once, so that showing or comparing
// reports takes time in proportion to their size.
type index struct {
	*Report
	workloads map[string]*standings
	results   map[[2]string]Result // by workload and runner
}

// standings are the results of one workload.
type standings struct {
	results []Result
	// own is the first back end's result, and fastestPeer the peer's with the
	// best median. Either is nil if there is none.
	own, fastestPeer *Result
	peerSpeed        float64
}

func newIndex(r *Report) *index {
	x := &index{r, map[string]*standings{}, map[[2]string]Result{}}
	for _, result := range r.Results {
		s := x.of(result.Workload)
		x.workloads[result.Workload] = s
		x.results[[2]string{result.Workload, result.runner()}] = result
		s.results = append(s.results, result)
		if result.Peer == "" {
			if s.own == nil {
				s.own = &result
			}
		} else if median := result.speed().median; median > s.peerSpeed {
			s.fastestPeer, s.peerSpeed = &result, median
		}
	}
	return x
}

// of returns the standings of a workload, which may be empty.
func (x *index) of(workload string) *standings {
	if s := x.workloads[workload]; s != nil {
		return s
	}
	return new(standings)
}

// lookUp returns the result of a back end or a peer on a workload.
func (x *index) lookUp(workload, runner string) (Result, bool) {
	result, ok := x.results[[2]string{workload, runner}]
	return result, ok
}

// distinct returns each value of field among the reports' results, but for the
// empty one, in the order of first appearance.
func distinct(field func(Result) string, reports ...*index) (values []string) {
	seen := map[string]bool{"": true}
	for _, r := range reports {
		for _, result := range r.Results {
			if v := field(result); !seen[v] {
				seen[v] = true
				values = append(values, v)
			}
		}
	}
	return values
}

func workloadOf(r Result) string { return r.Workload }
func backendOf(r Result) string  { return r.Backend }
