// Hkc compiles and runs Hakorune programs. See `hkc --help`.
package main

import "github.com/hkc/hkc"

func main() { hkc.Main() }
