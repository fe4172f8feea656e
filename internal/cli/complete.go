package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
)

// complete gives a flag its shell completion.
func complete(command *cobra.Command, flag string, choices cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(flag, choices); err != nil {
		panic(err) // no such flag
	}
}

func completeSources(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	extensions := []cobra.Completion{"hako"}
	for _, ir := range driver.IRs() {
		extensions = append(extensions, ir.Name)
	}
	return extensions, cobra.ShellCompDirectiveFilterFileExt
}

func (s *session) completePipelines(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return s.completeNames(typed, func(c driver.Compiler, offer func(name, doc string)) {
		for _, name := range c.Config.Pipelines() {
			offer(name, c.Config.Doc(name))
		}
	})
}

func (s *session) completePasses(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return s.completeNames(typed, offerPasses)
}

func (s *session) completePassesAndGroups(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return s.completeNames(typed, func(c driver.Compiler, offer func(name, doc string)) {
		offerPasses(c, offer)
		for _, name := range c.Config.Groups() {
			offer("@"+name, "")
		}
	})
}

func offerPasses(c driver.Compiler, offer func(name, doc string)) {
	for _, pass := range c.Registry.Passes() {
		offer(pass.Name, pass.Doc)
	}
}

// completeNames completes the last item of a list that commas separate.
func (s *session) completeNames(typed string, list func(driver.Compiler, func(name, doc string))) ([]cobra.Completion, cobra.ShellCompDirective) {
	compiler, err := s.compiler()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var choices []cobra.Completion
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	list(compiler, func(name, doc string) {
		if strings.HasPrefix(earlier+name, typed) {
			choices = append(choices, cobra.CompletionWithDesc(earlier+name, doc))
		}
	})
	return choices, cobra.ShellCompDirectiveNoFileComp
}
