package diagram_test

import (
	"encoding/xml"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/diagram"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
)

func ExampleKanji() {
	pos, err := position.Parse("7k1/9/7P1/9/9/9/9/9/+s8 b GS2r12p 1 moves G*2b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(diagram.Kanji(pos))
	// Output:
	// 後手の持駒：飛二　歩十二
	//   ９ ８ ７ ６ ５ ４ ３ ２ １
	// +---------------------------+
	// | ・ ・ ・ ・ ・ ・ ・v玉 ・|一
	// | ・ ・ ・ ・ ・ ・ ・*金 ・|二
	// | ・ ・ ・ ・ ・ ・ ・ 歩 ・|三
	// | ・ ・ ・ ・ ・ ・ ・ ・ ・|四
	// | ・ ・ ・ ・ ・ ・ ・ ・ ・|五
	// | ・ ・ ・ ・ ・ ・ ・ ・ ・|六
	// | ・ ・ ・ ・ ・ ・ ・ ・ ・|七
	// | ・ ・ ・ ・ ・ ・ ・ ・ ・|八
	// |v全 ・ ・ ・ ・ ・ ・ ・ ・|九
	// +---------------------------+
	// 先手の持駒：銀
	// 2手目　後手番
}

func TestTextIsReadBack(t *testing.T) {
	for _, row := range cases.Sample(cases.Table("facts.tsv"), 300) {
		pos, err := position.Parse(row.Get("sfen"))
		require.NoError(t, err)
		for f, text := range map[kifu.Format]string{kifu.KIF: diagram.BOD(pos), kifu.CSA: diagram.CSA(pos)} {
			g, err := kifu.NewReader(strings.NewReader(text), f).Read()
			require.NoError(t, err, text)
			require.Equal(t, pos.Key(), g.Start.Key(), text)
			require.True(t, f == kifu.CSA || pos.MoveNumber() == g.Start.MoveNumber(), text)
		}
	}
}

type picture struct {
	Texts []string `xml:"text"`
	Rects []struct {
		Class string `xml:"class,attr"`
		X     int    `xml:"x,attr"`
		Y     int    `xml:"y,attr"`
	} `xml:"rect"`
	Pieces []struct {
		Transform string `xml:"transform,attr"`
		Text      string `xml:"text"`
	} `xml:"g"`
}

func draw(t *testing.T, pos *position.Position, opts diagram.SVGOptions) (p picture) {
	t.Helper()
	require.NoError(t, xml.Unmarshal([]byte(diagram.SVG(pos, opts)), &p))
	return p
}

func TestSVG(t *testing.T) {
	pos, err := position.Parse("8k/9/9/9/9/9/9/9/R8 b 18p 1 moves 9i9a+")
	require.NoError(t, err)
	p := draw(t, pos, diagram.SVGOptions{})
	require.Len(t, p.Pieces, 3)
	assert.Equal(t, "玉龍歩", p.Pieces[0].Text+p.Pieces[1].Text+p.Pieces[2].Text)
	assert.Contains(t, p.Pieces[0].Transform, "rotate(180)")
	assert.Subset(t, p.Texts, []string{"18", "先手", "後手", "手番"})

	marked := map[string][2]int{}
	for _, r := range p.Rects {
		marked[r.Class] = [2]int{r.X, r.Y}
	}
	from, to := marked["last-from"], marked["last-to"]
	assert.Equal(t, [2]int{to[0], to[1] + 8*48}, from)
	assert.Contains(t, p.Pieces[1].Transform, fmt.Sprintf("translate(%d %d) rotate(0)", to[0]+22, to[1]+24))
}

func TestNamesStayText(t *testing.T) {
	const name = `</text><script>alert("%d&")</script>`
	p := draw(t, position.Start(), diagram.SVGOptions{Names: [2]string{name, "a\x00\xffb"}})
	assert.Subset(t, p.Texts, []string{name, "a\uFFFD\uFFFDb"})
	assert.Len(t, p.Pieces, 40)
}

func TestNilIsAnEmptyBoard(t *testing.T) {
	assert.Equal(t, 81, strings.Count(diagram.Kanji(nil), "・"))
	assert.Equal(t, 81, strings.Count(diagram.BOD(nil), "・"))
	assert.Equal(t, 81, strings.Count(diagram.CSA(nil), "*"))
	assert.Empty(t, draw(t, nil, diagram.SVGOptions{}).Pieces)
}
