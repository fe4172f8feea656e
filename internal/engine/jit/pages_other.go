//go:build !linux && !darwin && !windows

package jit

import "errors"

func reservePages(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func protectPages([]byte, bool) error  { return errors.ErrUnsupported }
func releasePages([]byte) error        { return errors.ErrUnsupported }
