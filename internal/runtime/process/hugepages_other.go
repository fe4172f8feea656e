//go:build !linux

package process

func useHugePages(int) {}
