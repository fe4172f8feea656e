package workbench

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/util/textfile"
)

// A trialCommand runs one program many times, where it can change nothing.
type trialCommand struct {
	*selection
	input string
}

func (t *trialCommand) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&t.input, "stdin", "", "give every run the text of `FILE` as its input")
}

// sandbox returns the surroundings of the first run.
func (t *trialCommand) sandbox() (p Process, err error) {
	var stdin string
	if t.input != "" {
		stdin, err = textfile.Read(t.input)
	}
	return Process{Args: t.programArgs, Stdin: strings.NewReader(stdin), Sandboxed: true}, err
}
