//go:build !linux

package rt

func addressRoom() (room int64, limited bool) { return 0, false }
