package lsp

// These are the parts of the Language Server Protocol 3.17 that the server uses, under
// the protocol's own names. The libraries that declare all of it would slow every
// start of hkc.

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"` // in UTF-16 code units
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"`
}

type initializeParams struct {
	RootURI          string `json:"rootUri"`
	WorkspaceFolders []struct {
		URI string `json:"uri"`
	} `json:"workspaceFolders"`
}

type documentParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int    `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

type changeParams struct {
	documentParams
	ContentChanges []struct {
		Range *textRange `json:"range"` // nil for the whole text
		Text  string     `json:"text"`
	} `json:"contentChanges"`
}

type positionParams struct {
	documentParams
	Position position `json:"position"`
}

type referenceParams struct {
	positionParams
	Context struct {
		IncludeDeclaration bool `json:"includeDeclaration"`
	} `json:"context"`
}

type renameParams struct {
	positionParams
	NewName string `json:"newName"`
}

type workspaceSymbolParams struct {
	Query string `json:"query"`
}

type publishDiagnosticsParams struct {
	URI         string       `json:"uri"`
	Version     int          `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
}

const (
	severityError   = 1
	severityWarning = 2
)

type markupContent struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hover struct {
	Contents markupContent `json:"contents"`
	Range    textRange     `json:"range"`
}

type completionItem struct {
	Label         string         `json:"label"`
	Kind          int            `json:"kind"`
	Detail        string         `json:"detail,omitempty"`
	Documentation *markupContent `json:"documentation,omitempty"`
	SortText      string         `json:"sortText"`
}

type documentHighlight struct {
	Range textRange `json:"range"`
	Kind  int       `json:"kind"`
}

const (
	highlightRead  = 2
	highlightWrite = 3
)

type documentSymbol struct {
	Name           string           `json:"name"`
	Detail         string           `json:"detail,omitempty"`
	Kind           int              `json:"kind"`
	Range          textRange        `json:"range"`
	SelectionRange textRange        `json:"selectionRange"`
	Children       []documentSymbol `json:"children,omitempty"`
}

type symbolInformation struct {
	Name          string   `json:"name"`
	Kind          int      `json:"kind"`
	Location      location `json:"location"`
	ContainerName string   `json:"containerName,omitempty"`
}

type semanticTokens struct {
	Data []int `json:"data"`
}

// The error codes that the protocol adds to those of JSON-RPC.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

// A sort is a kind of name or token. The protocol numbers each in three ways.
type sort uint8

const (
	sortVariable sort = iota
	sortParameter
	sortFunction
	sortMethod
	sortField
	sortBox
	sortEnum
	sortVariant
	sortInterface
	sortModule
	sortType
	sortKeyword
	sortComment
	sortString
	sortNumber
	sortRune
)

var sorts = [...]struct {
	tokenType          string
	symbol, completion int
}{
	sortVariable:  {"variable", 13, 6},
	sortParameter: {"parameter", 13, 6},
	sortFunction:  {"function", 12, 3},
	sortMethod:    {"method", 6, 2},
	sortField:     {"property", 8, 5},
	sortBox:       {"class", 5, 7},
	sortEnum:      {"enum", 10, 13},
	sortVariant:   {"enumMember", 22, 20},
	sortInterface: {"interface", 11, 8},
	sortModule:    {"namespace", 2, 9},
	sortType:      {tokenType: "type"},
	sortKeyword:   {tokenType: "keyword", completion: 14},
	sortComment:   {tokenType: "comment"},
	sortString:    {tokenType: "string"},
	sortNumber:    {tokenType: "number"},
	sortRune:      {tokenType: "macro"},
}
