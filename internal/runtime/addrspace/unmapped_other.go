//go:build !linux

package addrspace

func unmapped() (bytes int64, limited bool) { return 0, false }
