package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// complete gives a flag its shell completion.
func complete(command *cobra.Command, flag string, choices cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(flag, choices); err != nil {
		panic(err) // no such flag
	}
}

func (s *Session) sourceExtensions() []string {
	extensions := []string{strings.TrimPrefix(s.compiler.Extension, ".")}
	for _, ir := range s.compiler.irs() {
		extensions = append(extensions, ir.Name)
	}
	return extensions
}

func (s *Session) completeSources(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return s.sourceExtensions(), cobra.ShellCompDirectiveFilterFileExt
}

// completeCommandOrSource completes the first word. Cobra adds the commands that
// match, and a shell that is told to filter files would take those for
// extensions. So if there are any, the files are listed here.
func (s *Session) completeCommandOrSource(root *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	matches := func(c *cobra.Command) bool { return !c.Hidden && strings.HasPrefix(c.Name(), typed) }
	hasFlags := false // after one of the root's own flags, cobra offers no command
	root.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) { hasFlags = hasFlags || flag.Changed })
	if len(args) > 0 || hasFlags || !slices.ContainsFunc(root.Commands(), matches) {
		return s.completeSources(root, args, typed)
	}
	var files []cobra.Completion
	entries, _ := os.ReadDir(".") // an unreadable folder offers nothing
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !strings.HasPrefix(name, typed) || name[0] == '.':
		case entry.IsDir():
			files = append(files, name+"/")
		case slices.Contains(s.sourceExtensions(), strings.TrimPrefix(filepath.Ext(name), ".")):
			files = append(files, name)
		}
	}
	return files, cobra.ShellCompDirectiveNoFileComp
}

func (s *Session) completePipelines(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return s.completeNames(typed, func(c *Driver, offer func(name, doc string)) {
		for _, name := range c.Config.Pipelines() {
			offer(name, c.Config.Doc(name))
		}
	})
}

func (s *Session) completePasses(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return s.completeNames(typed, offerPasses)
}

func (s *Session) completePassesAndGroups(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return s.completeNames(typed, func(c *Driver, offer func(name, doc string)) {
		offerPasses(c, offer)
		for _, name := range c.Config.Groups() {
			offer("@"+name, "")
		}
	})
}

func offerPasses(c *Driver, offer func(name, doc string)) {
	for _, pass := range c.Registry.Passes() {
		offer(pass.Name, pass.Doc)
	}
}

// completeNames completes the last item of a list that commas separate.
func (s *Session) completeNames(typed string, list func(*Driver, func(name, doc string))) ([]cobra.Completion, cobra.ShellCompDirective) {
	d, err := s.Driver()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var offers []cobra.Completion
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	list(d, func(name, doc string) {
		switch {
		case !strings.HasPrefix(earlier+name, typed):
		case earlier == "":
			offers = append(offers, cobra.CompletionWithDesc(name, doc))
		default: // cobra's bash script drops an offer that has both a comma and a description
			offers = append(offers, earlier+name)
		}
	})
	return offers, cobra.ShellCompDirectiveNoFileComp
}
