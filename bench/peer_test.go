package bench

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/perft"
)

// TestMain lets the test binary stand in for a peer: "mock BEHAVIOUR ARG...".
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "mock" {
		mockPeer(os.Args[2], os.Args[3:])
		return
	}
	m.Run()
}

func mockPeer(behaviour string, args []string) {
	switch behaviour {
	case "counts":
		text, _ := os.ReadFile(args[1])
		fmt.Print(mockCount(strings.Split(strings.TrimSpace(string(text)), "\n"), args[0]), " 0.25\r\n")
	case "walks", "misses-mates", "misses-checks":
		mockWalk(behaviour, args)
	case "prints":
		fmt.Println(args[0])
	case "drifts":
		fmt.Println(time.Now().UnixNano(), 1)
	case "dies":
		fmt.Fprintln(os.Stderr, "out of memory")
		os.Exit(3)
	case "hangs":
		time.Sleep(time.Hour)
	default:
		mockEngine(behaviour)
	}
}

// mockWalk is given DEPTH FILE VARIANT, and walks by the oracle's rules.
func mockWalk(behaviour string, args []string) {
	depth, _ := strconv.Atoi(args[0])
	text, _ := os.ReadFile(args[1])
	sum := slowWalks(strings.Split(strings.TrimSpace(string(text)), "\n"), depth, args[2] == "mate")
	switch behaviour {
	case "misses-mates":
		sum.Mates /= 2
	case "misses-checks":
		sum.Checksum -= 4
	}
	fmt.Println(sum.nodes, 0.25, sum.Checksum, sum.Mates, sum.Exchanges, sum.Repetitions)
}

func mockEngine(behaviour string) {
	var sfen string
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		switch command, rest, _ := strings.Cut(input.Text(), " "); command {
		case "usi":
			fmt.Println("usiok")
		case "isready":
			fmt.Println("readyok")
		case "position":
			sfen = rest
		case "go":
			if behaviour == "engine-dies" && strings.Contains(sfen, "R8/2K1") {
				os.Exit(3)
			}
			total := fmt.Sprintln("Nodes searched:", mockCount([]string{sfen}, strings.TrimPrefix(rest, "perft ")))
			if behaviour == "engine-echoes" {
				total += total
			}
			fmt.Print(total)
		}
	}
}

func mockCount(sfens []string, depth string) (nodes uint64) {
	plies, _ := strconv.Atoi(depth)
	for _, pos := range parseAll(sfens) {
		n, _ := runPerft(perft.Count)(context.Background(), pos, plies)
		nodes += n
	}
	return nodes
}

// mock returns the peer "NAME=PROTOCOL:LEAVES" with a behaviour of mockPeer.
func mock(t *testing.T, spec, behaviour string) Peer {
	t.Helper()
	if testing.Short() {
		t.Skip("an emulated test binary cannot start itself")
	}
	self, err := os.Executable()
	require.NoError(t, err)
	peer, err := ParsePeer(spec + `:"` + self + `" mock ` + behaviour)
	require.NoError(t, err)
	return peer
}

func peerOptions(pattern string, peers ...Peer) Options {
	return Options{Match: regexp.MustCompile(pattern), Backends: bitboard.Backends()[:1], Rounds: 2, Peers: peers}
}

func TestAnEchoedTotalIsNotTakenForTheNextAnswer(t *testing.T) {
	report, err := Run(t.Context(), peerOptions("^count/(start|max-moves)", mock(t, "a=usi:count", "engine-echoes")))
	require.NoError(t, err)
	got := map[string]uint64{}
	for _, result := range report.Results {
		if result.Peer != "" {
			got[result.Workload] = result.Items
		}
	}
	assert.Equal(t, map[string]uint64{"count/start": 19861490, "count/max-moves": 53393368}, got)
}

func TestPeersRunOnlyTheirLike(t *testing.T) {
	report, err := Run(t.Context(), peerOptions("max-moves",
		mock(t, "a=usi:list", "engine"), mock(t, "b=file:count", "counts"), mock(t, "b=file:list", `prints "7 0.5"`)))
	require.NoError(t, err)
	var got []string
	for _, result := range report.Results {
		if result.Peer != "" {
			got = append(got, fmt.Sprint(result.Workload, " ", result.Peer, " ", result.Items))
		}
	}
	assert.Equal(t, []string{
		"list/max-moves a 53393368", "list/max-moves b 7", "count/max-moves b 53393368", "plain-count/max-moves b 53393368",
	}, got)
	counted, _ := report.lookUp("count/max-moves", "b")
	assert.Equal(t, []float64{0.25, 0.25}, counted.Seconds)
	assert.Contains(t, written(t, report.WriteTable), "counted 7 nodes, not 53393368")
}

func TestPeersAddUpManyPositions(t *testing.T) {
	for _, peer := range []Peer{mock(t, "a=usi:count", "engine"), mock(t, "a=file:count", "counts")} {
		running, err := peer.start(t.Context(), time.Minute, nil)
		require.NoError(t, err)
		t.Cleanup(running.stop)
		game := trees()[3]
		s, err := running.count(t.Context(), &tree{sfens: game.sfens, depth: game.depth - 1})
		require.NoError(t, err)
		assert.Equal(t, game.shallowNodes, s.items)
	}
}

func walkOptions(peers ...Peer) Options {
	opts := peerOptions("walk/", peers...)
	opts.Rounds, opts.Positions = 1, parseAll(tinyWalks)
	return opts
}

func TestPeersTimeTheWalk(t *testing.T) {
	report, err := Run(t.Context(), walkOptions(mock(t, "exact=file:walk", "walks"), mock(t, "hasty=file:walk", "misses-mates")))
	require.NoError(t, err)
	report, err = ReadReport(strings.NewReader(written(t, report.WriteJSON)))
	require.NoError(t, err)
	x := newIndex(report)
	for _, w := range walkWorkloads(tinyWalks) {
		own := x.of(w.name).own
		exact, _ := x.lookUp(w.name, "exact")
		hasty, _ := x.lookUp(w.name, "hasty")
		assert.Equal(t, Result{Workload: w.name, Peer: "exact", Items: own.Items, Unit: "node", Seconds: []float64{0.25}, Walk: own.Walk}, exact)
		assert.Empty(t, x.remark(exact))
		if w.tree.seeksMates {
			remark := fmt.Sprintf("counted %d mates in one, not %d", own.Walk.Mates/2, own.Walk.Mates)
			assert.Equal(t, remark, x.remark(hasty))
			assert.Contains(t, written(t, compared(t, CompareOptions{}, report).WriteMarkdown), remark)
		}
		assert.Regexp(t, "\n"+w.name+" +exact +[0-9.]+x\n", written(t, report.WriteTable))
	}
}

func TestAPeerMustWalkTheSameNodes(t *testing.T) {
	want := slowWalks(tinyWalks, walkDepth, false)
	for behaviour, cause := range map[string]string{
		"misses-checks": fmt.Sprintf("walk/mate on a: it walked %d nodes with the checksum %d, not", want.nodes, want.Checksum-4),
		fmt.Sprintf(`prints "7 1 %d 0 0 0"`, want.Checksum): "it walked 7 nodes",
		`prints "7 1"`:                  "not one line of NODES SECONDS CHECKSUM",
		`prints "7 1 -5 0 0 0"`:         "unsigned 32-bit checksum",
		`prints "7 1 4294967296 0 0 0"`: "unsigned 32-bit checksum",
	} {
		_, err := Run(t.Context(), walkOptions(mock(t, "a=file:walk", behaviour)))
		assert.ErrorContains(t, err, cause)
	}
}

func TestFaultyPeers(t *testing.T) {
	for _, c := range []struct{ protocol, behaviour, cause string }{
		{"file", "dies", `peer a: exit status 3; it said "out of memory"`},
		{"file", "hangs", "peer a: it did not finish within 100ms"},
		{"file", "prints hello", `peer a: it printed "hello\n", not one line of NODES SECONDS`},
		{"file", `prints "0.5 900"`, "not one line of NODES SECONDS"},
		{"file", `prints "0 1"`, "count/max-moves on a: it counted no nodes"},
		{"file", `prints "5 0"`, "0 seconds is no possible time"},
		{"file", `prints "5 NaN"`, "NaN seconds is no possible time"},
		{"file", "drifts", "the count changed between rounds"},
		{"usi", "dies", "out of memory"},
		{"usi", "hangs", "peer a: the engine did not answer"},
		{"usi", "engine-dies", "count/max-moves on a: the engine ended"},
	} {
		opts := peerOptions("^count/max-moves", mock(t, "a="+c.protocol+":count", c.behaviour))
		if c.behaviour == "hangs" {
			opts.PeerTimeout = 100 * time.Millisecond
		}
		_, err := Run(t.Context(), opts)
		assert.ErrorContains(t, err, c.cause)
	}
}

func TestParsePeer(t *testing.T) {
	peer, err := ParsePeer(` やねうら王-9.0 = USI : List : C:\bin\engine.exe --hash=1 `)
	require.NoError(t, err)
	assert.Equal(t, Peer{"やねうら王-9.0", "usi", "list", `C:\bin\engine.exe --hash=1`}, peer)
	for text, cause := range map[string]string{
		"./engine":           "is not NAME=PROTOCOL:LEAVES:COMMAND",
		"a=./engine":         "is not NAME=PROTOCOL:LEAVES:COMMAND",
		"=usi:list:x":        "invalid peer name",
		"a b=usi:list:x":     "invalid peer name",
		"avx2=usi:list:x":    "name of the back end",
		"a=list:usi:x":       `invalid protocol "list"`,
		`a=usi:C:\engine`:    `invalid leaves "c"`,
		"a=usi:walk:x":       "want file:walk",
		"a=usi:list:":        "empty",
		`a=usi:list:"engine`: "not closed",
	} {
		_, err := ParsePeer(text)
		assert.ErrorContains(t, err, cause, text)
	}
}
