package workbench

import "strings"

// A listFlag takes names, separated by commas or in several uses of the flag. The list is
// nil unless the flag is given. Declaring one of pflag's own lists allocates a CSV writer,
// and all commands declare theirs at each start.
type listFlag []string

func (l *listFlag) String() string { return strings.Join(*l, ",") }
func (*listFlag) Type() string     { return "strings" }

func (l *listFlag) Set(text string) error {
	if *l == nil {
		*l = listFlag{}
	}
	if text != "" {
		*l = append(*l, strings.Split(text, ",")...)
	}
	return nil
}
