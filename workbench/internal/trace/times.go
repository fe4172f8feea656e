package trace

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// Times adds up the time of each pass. The runner must be Timed.
type Times struct {
	Load time.Duration // spent before the first pass
	rows []timeRow     // in order of first run
}

type timeRow struct {
	name          string
	runs, changes int
	pass, check   time.Duration
	size          int // after the last run
	ir            string
}

// Observe is a [registry.Observer].
func (t *Times) Observe(e *registry.Event) error {
	name, spent := "(front end)", t.Load
	if e.Pass != nil {
		name, spent = e.Pass.Name, e.PassTime
	}
	i := slices.IndexFunc(t.rows, func(row timeRow) bool { return row.name == name })
	if i < 0 {
		i, t.rows = len(t.rows), append(t.rows, timeRow{name: name})
	}
	row := &t.rows[i]
	row.runs++
	if e.Changed {
		row.changes++
	}
	row.pass, row.check = row.pass+spent, row.check+e.CheckTime
	row.size, row.ir = irdefs.Size(e.Program), e.Program.IR().Name
	return nil
}

// String returns a table with a row for each pass.
func (t *Times) String() string {
	var pass, check time.Duration
	width := 0
	for _, row := range t.rows {
		pass, check, width = pass+row.pass, check+row.check, max(width, len(row.name))
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	share := func(d time.Duration) float64 { return 100 * ms(d) / ms(max(pass+check, 1)) }

	var table strings.Builder
	fmt.Fprintf(&table, "%-*s  runs  changed    pass ms  checker ms   share      size\n", width, "pass")
	for _, row := range t.rows {
		fmt.Fprintf(&table, "%-*s %5d %8d %10.3f %11.3f %6.1f%% %9d %s\n",
			width, row.name, row.runs, row.changes, ms(row.pass), ms(row.check), share(row.pass+row.check), row.size, row.ir)
	}
	fmt.Fprintf(&table, "%-*s %25.3f %11.3f   the checker takes %.0f%%\n", width, "total", ms(pass), ms(check), share(check))
	return table.String()
}
