// Package lsp is the language server of `hkc lsp`.
//
// It has no parser, resolver or type analysis of its own. A file is analysed as the
// entry of a program, by the front end, through a file system in which the editor's
// buffers hide the disk. What the names mean is read from the resolver's table, and
// types are those that the optimiser's inference proves.
//
// Each edit makes a new [workspace], which never changes, so a request is answered in
// one state while diagnostics are found in the background.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/workbench"
)

// Options are what the server needs from the command that starts it.
type Options struct {
	Driver  *workbench.Driver  // whose passes lead to the inference of types
	Externs []*builtin.Builtin // the built-in functions besides those of the table
	Version string
	Root    string    // the value of NYASH_ROOT
	Log     io.Writer // for faults, and messages that cannot be answered
}

type server struct {
	Options
	log       *log.Logger
	workspace atomic.Pointer[workspace] // nil until the client has sent `initialize`
	changed   chan struct{}             // wakes [server.diagnose]
	shutDown  atomic.Bool
}

// Serve answers a client until it leaves, and reports whether it asked for a shutdown first.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) (orderly bool) {
	s := &server{Options: options, log: log.New(options.Log, "hkc lsp: ", 0), changed: make(chan struct{}, 1)}
	conn := jsonrpc2.NewConn(ctx, &stream{in: bufio.NewReader(in), out: out},
		jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed(), jsonrpc2.SetLogger(s.log))
	s.diagnose(ctx, conn)
	return s.shutDown.Load()
}

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, r *jsonrpc2.Request) (result any, err error) {
	defer s.survive(&err)
	w := s.workspace.Load()
	switch {
	case r.Method == "exit":
		return nil, conn.Close()
	case s.shutDown.Load():
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case r.Method == "initialize":
		return call(r, s.initialize)
	case w == nil:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "the first request must be 'initialize'"}
	case r.Notif:
		return nil, s.notified(w, r)
	}
	switch r.Method {
	case "shutdown":
		s.shutDown.Store(true)
		return nil, nil
	case "textDocument/definition":
		return call(r, w.definition)
	case "textDocument/references":
		return call(r, w.references)
	case "textDocument/documentHighlight":
		return call(r, w.highlights)
	case "textDocument/hover":
		return call(r, w.hover)
	case "textDocument/completion":
		return call(r, w.complete)
	case "textDocument/prepareRename":
		return call(r, w.prepareRename)
	case "textDocument/rename":
		return call(r, w.rename)
	case "textDocument/documentSymbol":
		return call(r, w.documentSymbols)
	case "workspace/symbol":
		return call(r, w.symbols)
	case "textDocument/formatting":
		return call(r, w.format)
	case "textDocument/semanticTokens/full":
		return call(r, w.semanticTokens)
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unknown method " + r.Method}
}

// notified moves on to the workspace that a notification leads to.
func (s *server) notified(w *workspace, r *jsonrpc2.Request) (err error) {
	switch r.Method {
	case "textDocument/didOpen":
		w, err = call(r, w.opened)
	case "textDocument/didChange":
		w, err = call(r, w.edited)
	case "textDocument/didClose":
		w, err = call(r, w.closed)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		w = w.reread()
	default:
		return nil
	}
	if err == nil {
		s.workspace.Store(w)
		select {
		case s.changed <- struct{}{}:
		default: // it is awake already
		}
	}
	return err
}

// call decodes the parameters of a request for its handler.
func call[P, R any](r *jsonrpc2.Request, handler func(P) (R, error)) (result R, err error) {
	var params P
	if r.Params != nil {
		if err := json.Unmarshal(*r.Params, &params); err != nil {
			return result, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	if result, err = handler(params); err != nil && !errors.As(err, new(*jsonrpc2.Error)) {
		err = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	return result, err
}

// survive, when deferred, turns a panic into an error, so that one fault does not end
// the session of an editor.
func (s *server) survive(err *error) {
	if fault := recover(); fault != nil {
		s.log.Printf("%v\n%s", fault, debug.Stack())
		*err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprintf("a fault in hkc: %v", fault)}
	}
}

// An object is a piece of JSON that the server only writes.
type object = map[string]any

func (s *server) initialize(p initializeParams) (object, error) {
	uris := []string{p.RootURI}
	for _, folder := range p.WorkspaceFolders {
		uris = append(uris, folder.URI)
	}
	s.workspace.Store(newWorkspace(s.Options, uris))
	var tokenTypes []string
	for _, sort := range sorts {
		tokenTypes = append(tokenTypes, sort.tokenType)
	}
	const incremental = 2
	return object{
		"serverInfo": object{"name": "hkc", "version": s.Version},
		"capabilities": object{
			"textDocumentSync":           object{"openClose": true, "change": incremental, "save": true},
			"definitionProvider":         true,
			"referencesProvider":         true,
			"documentHighlightProvider":  true,
			"hoverProvider":              true,
			"completionProvider":         object{"triggerCharacters": []string{".", ":"}},
			"renameProvider":             object{"prepareProvider": true},
			"documentSymbolProvider":     true,
			"workspaceSymbolProvider":    true,
			"documentFormattingProvider": true,
			"semanticTokensProvider": object{
				"full": true, "legend": object{"tokenTypes": tokenTypes, "tokenModifiers": []string{"declaration", "defaultLibrary"}},
			},
		},
	}, nil
}
