package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/hkc/hkc/internal/util/textfile"
)

// maxMessage is the size of the largest message, which has room for any file as JSON.
const maxMessage = 4 * textfile.MaxSize

// A stream carries messages, each after a Content-Length header. The library's own
// closes the connection at the first bad message; this one answers it and reads on.
type stream struct {
	in      *bufio.Reader
	out     io.Writer
	writing sync.Mutex
}

// WriteObject implements [jsonrpc2.ObjectStream].
func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.out, message)
}

// ReadObject implements [jsonrpc2.ObjectStream].
func (s *stream) ReadObject(message any) error {
	for {
		length, err := s.readHeader()
		if err != nil {
			return err
		}
		problem := &jsonrpc2.Error{Code: jsonrpc2.CodeParseError}
		if length < 0 || length > maxMessage {
			problem.Message = fmt.Sprintf("Content-Length must be a number up to %d", maxMessage)
		} else if body, err := io.ReadAll(io.LimitReader(s.in, int64(length))); err != nil {
			return err
		} else if err = json.Unmarshal(body, message); err == nil {
			return nil
		} else if problem.Message = err.Error(); json.Valid(body) {
			problem.Code = jsonrpc2.CodeInvalidRequest
		}
		if err := s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": problem}); err != nil {
			return err
		}
	}
}

// readHeader returns the length of the next message, or -1 if that is no number. It
// skips whatever precedes the header, such as the rest of a message that was longer
// than it said.
func (s *stream) readHeader() (int, error) {
	const name = "content-length:"
	for length, found := 0, false; ; {
		line, err := s.in.ReadString('\n')
		if err != nil {
			return 0, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if at := strings.LastIndex(line, name); at >= 0 {
			if length, err = strconv.Atoi(strings.TrimSpace(line[at+len(name):])); err != nil {
				length = -1
			}
			found = true
		} else if line == "" && found {
			return length, nil
		}
	}
}

// Close implements [jsonrpc2.ObjectStream]. The streams belong to the caller of [Serve].
func (*stream) Close() error { return nil }
