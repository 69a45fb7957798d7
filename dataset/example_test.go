package dataset_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/position"
)

const testdata = "../internal/testkit/cases/testdata/"

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// From games to a training set and a test set.
func Example() {
	ctx := context.Background()
	games, err := dataset.Open(testdata + "games.usi")
	check(err)
	games.Fill.Score = true // these games have none, and hcpe needs one
	var all, train, test bytes.Buffer
	converted, err := games.Convert(ctx, &all, dataset.HCPE)
	check(err)
	fmt.Println(converted.Gaps.Kept, "records;", converted.Gaps.NoResult, "left out, from unfinished games")

	records := dataset.Source{Inputs: []dataset.Input{{
		Name: "all", Format: dataset.HCPE, Size: int64(all.Len()),
		Open: func() (io.ReadCloser, error) { return io.NopCloser(&all), nil },
	}}}
	n, err := records.Split(ctx, &train, &test, dataset.SplitOptions{Test: 0.1})
	check(err)
	fmt.Printf("%+v\n", n)
	// Output:
	// 28377 records; 9010 left out, from unfinished games
	// {Train:25329 Test:2477 Excluded:571}
}

func ExampleSource_Samples() {
	source, err := dataset.Open(testdata + "selfplay.hcpe3")
	check(err)
	check(source.Samples(context.Background(), func(pos *position.Position, s *dataset.Sample) error {
		if s.Number == 1 && s.Ply < 4 {
			fmt.Println(pos.Turn(), s.Move, s.Score, s.Result, len(s.Visits))
		}
		return nil
	}))
	// Output:
	// black 7g7f 1368 win 2
	// white 8d8e -2483 loss 5
}

func ExampleSource_Dedup() {
	source, err := dataset.Open(testdata+"selfplay.hcpe3", testdata+"selfplay.hcpe3")
	check(err)
	n, err := source.Dedup(context.Background(), io.Discard, dataset.DedupOptions{})
	check(err)
	fmt.Println(n.Written, "games and", n.Duplicates, "duplicates")
	// Output: 6 games and 6 duplicates
}

func ExampleSource_Shuffle() {
	source, err := dataset.Open(testdata + "records.hcpe")
	check(err)
	var shuffled bytes.Buffer
	n, err := source.Shuffle(context.Background(), &shuffled, 1)
	check(err)
	fmt.Println(n.Written, "records in", shuffled.Len(), "bytes")
	// Output: 500 records in 19000 bytes
}

func ExampleSource_Stats() {
	source, err := dataset.Open(testdata + "selfplay.hcpe3")
	check(err)
	stats, err := source.Stats(context.Background())
	check(err)
	fmt.Println(stats.Games, "games,", stats.Samples, "samples,", stats.Positions, "positions")
	// Output: 6 games, 408 samples, 389 positions
}

func ExampleSource_Encode() {
	dir, err := os.MkdirTemp("", "arrays")
	check(err)
	defer os.RemoveAll(dir) //nolint:errcheck // only an example's
	source, err := dataset.Open(testdata + "records.hcpe")
	check(err)
	done, err := source.Encode(context.Background(), dir, dataset.EncodeOptions{Options: dataset.Options{Packed: true}})
	check(err)
	for _, a := range done.Arrays {
		fmt.Println(a.Name, a.Type, a.Shape(done.Rows))
	}
	// Output:
	// features1 uint8 (500, 628)
	// features2 uint8 (500, 8)
	// label int16 (500,)
	// score int16 (500,)
	// result int8 (500,)
	// value float32 (500,)
}

func ExampleLoader() {
	ctx := context.Background()
	source, err := dataset.Open(testdata + "records.hcpe")
	check(err)
	loader, err := source.Loader(ctx, dataset.LoaderOptions{BatchSize: 200, Shuffle: true, Seed: 1})
	check(err)
	defer loader.Close()
	for batch, err := range loader.Epoch(ctx, 0) {
		check(err)
		fmt.Println(batch.Len(), "rows,", len(batch.Bytes("features1")), "bytes of features1")
	}
	// Output:
	// 200 rows, 1004400 bytes of features1
	// 200 rows, 1004400 bytes of features1
	// 100 rows, 502200 bytes of features1
}

func ExampleBatch() {
	batch, err := dataset.NewBatch(dataset.Options{Mask: true}, 256)
	check(err)
	check(batch.Start(nil))
	check(batch.Add(position.Start(), nil, false))
	fmt.Println(batch.Finish(), "row with", bytes.Count(batch.Bytes("mask"), []byte{1}), "legal moves")
	// Output: 1 row with 30 legal moves
}
