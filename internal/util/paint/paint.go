// Package paint colours text for a terminal.
package paint

import "github.com/fatih/color"

// Text returns text in a style. The caller decides whether colour is wanted,
// since the library would decide by standard output, and hkc paints standard error.
func Text(text string, style ...color.Attribute) string {
	c := color.New(style...)
	c.EnableColor()
	return c.Sprint(text)
}
