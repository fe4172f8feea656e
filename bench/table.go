package main

import (
	"fmt"
	"math"
	"strings"
)

// A table prints as Markdown. Its first row is the heading.
type table struct {
	title string
	rows  [][]string
}

func newTable(title string, heading ...string) table { return table{title, [][]string{heading}} }

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

func (t table) String() string {
	widths := make([]int, len(t.rows[0]))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell), 3)
		}
	}
	var text strings.Builder
	text.WriteString(t.title + "\n\n")
	for r, row := range t.rows {
		fmt.Fprintf(&text, "| %-*s |", widths[0], row[0])
		for i, cell := range row[1:] {
			fmt.Fprintf(&text, " %*s |", widths[i+1], cell)
		}
		if r == 0 {
			text.WriteString("\n|" + strings.Repeat("-", widths[0]+2) + "|")
			for _, width := range widths[1:] {
				text.WriteString(strings.Repeat("-", width+1) + ":|")
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// known reports whether x comes from measurements that were all made.
func known(x float64) bool { return x > 0 && !math.IsInf(x, 0) }

func number(x float64, decimals int) string {
	if !known(x) {
		return ""
	}
	return fmt.Sprintf("%.*f", decimals, x)
}

// geometricMean leaves out what is not known.
func geometricMean(xs []float64) float64 {
	var sum, n float64
	for _, x := range xs {
		if known(x) {
			sum, n = sum+math.Log(x), n+1
		}
	}
	return math.Exp(sum / n)
}
