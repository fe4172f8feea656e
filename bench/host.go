package main

import (
	"context"
	"io"
	"os"

	"github.com/hkc/hkc"
)

// host runs a file as a Go program that embeds hkc would, with Go's own settings for the collector.
func host(file string, out io.Writer) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	program, err := hkc.Compile(context.Background(), file, string(text), hkc.Options{})
	if err != nil {
		return err
	}
	_, err = hkc.Run(context.Background(), program, hkc.Process{Stdout: out})
	return err
}
