//go:build !unix

package main

import "os"

// peakMegabytes is unknown here, which the tables show as a gap.
func peakMegabytes(*os.ProcessState) float64 { return 0 }
