package bench

import (
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
)

// The chart's measures, in pixels.
const (
	margin      = 16
	lineHeight  = 17
	barHeight   = 12
	panelWidth  = 430
	panelGap    = 14
	valueWidth  = 104 // after the longest bar
	letterWidth = 7   // generous, as the font is the reader's
	maxLabel    = 28  // letters
	chartWidth  = 2*margin + 2*panelWidth
)

// The chart paints its own background, so it is readable on any page. Where
// the reader prefers dark colours, it follows.
const chartStyle = `<style>
text{font:12px system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;fill:#1f2328}
.title{font-weight:600}.page{fill:#fff}.own{fill:#0969da}.peer{fill:#8c959f}.spread{stroke:#1f2328}
@media (prefers-color-scheme:dark){text{fill:#e6edf3}.page{fill:#0d1117}.own{fill:#4493f8}.peer{fill:#6e7681}.spread{stroke:#e6edf3}}
</style>
`

// A panel is the bars of one workload, on a scale of their own.
type panel struct {
	title string
	bars  []bar
}

type bar struct {
	label, class, value string
	speed               speed
}

// WriteChart writes an SVG bar chart with a panel for each search walk and
// each list, count and plain-count workload, or for every workload if there
// are none of those.
func (c *Comparison) WriteChart(w io.Writer) error {
	if err := c.check(); err != nil {
		return err
	}
	var body strings.Builder
	y := margin
	for i, line := range c.captions() {
		class := ""
		if i == 0 {
			class = "title"
		}
		drawText(&body, margin, y, "start", class, shorten(line, 2*panelWidth/letterWidth))
		y += lineHeight
	}
	panels := c.panels()
	labelWidth := 0
	for _, p := range panels {
		for _, b := range p.bars {
			labelWidth = max(labelWidth, letterWidth*(len([]rune(b.label))+1))
		}
	}
	for pair := range slices.Chunk(panels, 2) {
		top := y + panelGap
		for i, p := range pair {
			y = max(y, p.draw(&body, margin+i*panelWidth, top, labelWidth))
		}
	}
	return writeText(w, fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>Idaten benchmarks</title>
%s<rect class="page" width="%[1]d" height="%[2]d" rx="6"/>
%[4]s</svg>
`, chartWidth, y+margin, chartStyle, body.String()))
}

func (c *Comparison) captions() []string {
	lines := []string{"Speed on one thread: medians, with a line between the quartiles. Each panel has its own scale."}
	var hasPeers, miscounts, sharesCounts bool
	for _, r := range c.reports {
		if len(c.reports) == 1 {
			lines = append(lines, r.machine())
		} else {
			lines = append(lines, r.Name+": "+r.machine())
		}
		for _, result := range r.Results {
			hasPeers, miscounts = hasPeers || result.Peer != "", miscounts || r.miscounts(result)
			sharesCounts = sharesCounts || strings.HasPrefix(result.Workload, "count/")
		}
	}
	if note, own := c.reports[0].ownCorpusNote(); own {
		lines = append(lines, note)
	}
	if hasPeers {
		lines = append(lines, "Idaten's back ends are blue, with their speed as a multiple of the fastest peer's. Peers are grey.")
	}
	if sharesCounts {
		lines = append(lines, "In count, Idaten shares counts of replies between sibling moves. In plain-count it counts each position afresh.")
	}
	if miscounts {
		lines = append(lines, "* This peer's node count differs from the known one.")
	}
	return lines
}

func (c *Comparison) panels() (panels []panel) {
	all := distinct(workloadOf, c.reports...)
	var shown []string
	for _, group := range slices.Concat(walkGroups, []string{evalGroup}, comparedGroups) {
		for _, workload := range all {
			if strings.HasPrefix(workload, group+"/") {
				shown = append(shown, workload)
			}
		}
	}
	if shown == nil {
		shown = all
	}
	for _, workload := range shown {
		var p panel
		for _, r := range c.reports {
			for _, result := range r.of(workload).results {
				p.title = fmt.Sprintf("%s, million %ss a second", workload, result.Unit)
				p.bars = append(p.bars, c.bar(r, result))
			}
		}
		panels = append(panels, p)
	}
	return panels
}

func (c *Comparison) bar(r *index, result Result) bar {
	s := result.speed()
	b := bar{label: shorten(c.label(r, result.runner()), maxLabel), class: "own", value: s.millions(), speed: s}
	if result.Peer != "" {
		b.class = "peer"
	} else if ratio, ok := r.ratio(result.Workload, result.Backend); ok {
		b.value += " (" + times(ratio) + ")"
	}
	if r.miscounts(result) {
		b.value += " *"
	}
	return b
}

// draw draws p from its top left corner and returns where it ends below.
func (p panel) draw(out *strings.Builder, x, y, labelWidth int) int {
	drawText(out, x, y, "start", "title", shorten(p.title, panelWidth/letterWidth-6))
	most := 0.0
	for _, b := range p.bars {
		most = max(most, b.speed.high)
	}
	left, scale := float64(x+labelWidth), float64(panelWidth-labelWidth-valueWidth)/most
	for _, b := range p.bars {
		y += lineHeight
		low, high := left+b.speed.low*scale, left+b.speed.high*scale
		drawText(out, x+labelWidth-6, y, "end", "", b.label)
		fmt.Fprintf(out, `<rect class="%s" x="%.0f" y="%d" width="%.1f" height="%d"/>`+"\n", b.class, left, y+2, b.speed.median*scale, barHeight)
		fmt.Fprintf(out, `<path class="spread" d="M%.1f %dH%.1f"/>`+"\n", low, y+2+barHeight/2, high)
		drawText(out, int(high)+5, y, "start", "", b.value)
	}
	return y + lineHeight
}

// drawText draws a line of text whose top is at y.
func drawText(out *strings.Builder, x, y int, anchor, class, text string) {
	if class != "" {
		class = ` class="` + class + `"`
	}
	fmt.Fprintf(out, `<text x="%d" y="%d" text-anchor="%s"%s>%s</text>`+"\n", x, y+barHeight, anchor, class, html.EscapeString(oneLine(text)))
}

// shorten cuts the middle out of a text of over n letters: a label's end tells
// it from its neighbours.
func shorten(text string, n int) string {
	letters := []rune(text)
	if len(letters) <= n {
		return text
	}
	return string(letters[:n/2]) + "…" + string(letters[len(letters)-(n-n/2-1):])
}
