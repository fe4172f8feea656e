// Package spectest holds the tests of the language. They are data, in
// testdata/*.txt, and each runs under the evaluator and every pipeline.
//
// A line `=== name` begins a program. Comments in it say what must happen:
//
//	//> text        the next line of standard output
//	//! text        a compile error on this line, whose message or hint has the text
//	//? text        likewise a warning; a program that lists one must list them all
//	//fails text    an uncaught run-time error on this line
//	//exit 3        the exit code, if it isn't 0, or 1 after an error
//	//args a b      the program's arguments
//
// A line `-- path --` begins another file of the program. The entry file is
// main.hako, which is the text before the first such line, unless `//entry path`
// names another.
package spectest
