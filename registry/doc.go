// Package registry declares passes, composes them into pipelines and runs them.
// It knows no concrete IR.
//
// A [Pass] is a value that states its contract, and a [Registry] holds passes by
// name. A [Config], read from TOML, puts names in order. [Registry.Plan] expands
// one pipeline and proves from the contracts alone that each pass will get what
// it requires. A [Runner] carries the [Plan] out, and holds each pass to its
// contract: a breach or a panic comes back as a [Fault] that names the pass.
package registry
