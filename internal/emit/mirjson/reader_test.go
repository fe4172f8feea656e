package mirjson_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file and reader_values_test.go are a model of how the reference runs MIR
// JSON, with its faults. They share no code with the exporter or the runtime.
// The limit on steps is lifted, as HAKO_VM_MAX_STEPS=0 does.

type (
	jsonFunc struct {
		Name   string
		Params []int
		Blocks []struct {
			ID           int
			Instructions []jsonInstr
		}

		registers int
	}
	jsonInstr struct {
		Op, Operation, Type      string
		Dst, Src, Lhs, Rhs       int
		Cond, Then, Else, Target int
		ThenVal                  int    `json:"then_val"`
		ElseVal                  int    `json:"else_val"`
		TargetType               string `json:"target_type"`
		Args                     []int
		Incoming                 [][2]int
		Value                    json.RawMessage
		Call                     jsonCall `json:"mir_call"`

		constant value
	}
	jsonCall struct {
		Callee struct {
			Type, Name string
			Receiver   int
		}
		Args []int
	}
)

// A run ends early by a panic with one of these.
type (
	exited   int
	runError string // an error in the program, which gives status 1
	misuse   string // what a correct producer never causes
)

func failf(format string, args ...any)   { panic(runError(fmt.Sprintf(format, args...))) }
func misusef(format string, args ...any) { panic(misuse(fmt.Sprintf(format, args...))) }

type reader struct {
	funcs          map[string]*jsonFunc
	env            map[string]string
	stdout, stderr strings.Builder
	depth          int
}

type outcome struct {
	Stdout string
	Status int
}

// runJSON runs a file. An error is a fault of the file, not of the program in it.
func runJSON(text string, args ...string) (result outcome, stderr string, err error) {
	var file struct{ Functions []*jsonFunc }
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return result, "", err
	}
	r := &reader{funcs: map[string]*jsonFunc{}, env: map[string]string{}}
	defer func() {
		switch end := recover().(type) {
		case exited:
			result.Status = int(end) & 255
		case runError:
			result.Status = 1
			r.stderr.WriteString(string(end))
		default:
			err = fmt.Errorf("the reader cannot run this: %v", end)
		}
		result.Stdout, stderr = r.stdout.String(), r.stderr.String()
	}()
	for _, f := range file.Functions {
		r.admit(f)
	}
	words := &array{items: new([]value)}
	for _, arg := range args {
		*words.items = append(*words.items, arg)
	}
	for _, name := range []string{"Main.main/0", "Main.main", "main"} {
		if f := r.funcs[name]; f != nil {
			panic(statusOf(r.call(f, []value{words}[:len(f.Params)])))
		}
	}
	panic(misuse("no entry"))
}

func statusOf(result value) exited {
	switch result := result.(type) {
	case int64:
		return exited(result)
	case float64:
		return exited(result)
	case bool:
		if result {
			return 1
		}
	}
	return 0
}

// admit rejects what the reader would on loading, reached or not.
func (r *reader) admit(f *jsonFunc) {
	if r.funcs[f.Name] != nil || strings.HasPrefix(f.Name, "main.") || strings.Contains(f.Name, "Operator.apply/") {
		misusef("the name %s is taken", f.Name)
	}
	r.funcs[f.Name], f.registers = f, len(f.Params)
	for i, param := range f.Params {
		if param != i {
			misusef("the parameters of %s are not 0, 1, ...", f.Name)
		}
	}
	for i, block := range f.Blocks {
		for j, in := range block.Instructions {
			ends := slices.Contains([]string{"jump", "branch", "ret"}, in.Op)
			known := ends || slices.Contains(strings.Fields("const copy binop compare phi newbox mir_call select typeop"), in.Op)
			misplaced := ends != (j == len(block.Instructions)-1) || in.Op == "phi" && j > 0 && block.Instructions[j-1].Op != "phi"
			if !known || misplaced || block.ID != i || in.Op == "binop" && !slices.Contains(strings.Fields("+ - * / %"), in.Operation) {
				misusef("%s, block %d: %+v", f.Name, block.ID, in)
			}
			f.registers = max(f.registers, in.Dst+1)
			switch in.Op {
			case "const":
				block.Instructions[j].constant = constant(in.Value)
			case "ret":
				block.Instructions[j].Src = decode[int](in.Value)
			}
		}
	}
}

type (
	registers []value
	undefined struct{}
)

func (regs registers) get(id int) value {
	if _, ok := regs[id].(undefined); ok {
		misusef("use of undefined value %d", id)
	}
	return regs[id]
}

func (r *reader) call(f *jsonFunc, args []value) value {
	const maxDepth = 1024
	if r.depth++; r.depth > maxDepth || len(args) != len(f.Params) {
		misusef("%s is called with %d arguments at depth %d", f.Name, len(args), r.depth)
	}
	defer func() { r.depth-- }()
	regs := slices.Repeat(registers{undefined{}}, f.registers)
	copy(regs, args)
	for from, at := -1, 0; ; {
		code := f.Blocks[at].Instructions
		for i := range code {
			switch in := &code[i]; in.Op {
			case "phi": // one after another
				i := slices.IndexFunc(in.Incoming, func(pair [2]int) bool { return pair[1] == from })
				regs[in.Dst] = regs.get(in.Incoming[i][0])
			case "jump":
				from, at = at, in.Target
			case "branch":
				if from, at = at, in.Else; truth(regs.get(in.Cond)) {
					at = in.Then
				}
			case "ret":
				return regs.get(in.Src)
			default:
				regs[in.Dst] = r.evaluate(in, regs)
			}
		}
	}
}

func decode[T any](text json.RawMessage) (v T) {
	if err := json.Unmarshal(text, &v); err != nil {
		misusef("%v", err)
	}
	return v
}

func (r *reader) evaluate(in *jsonInstr, regs registers) value {
	switch in.Op {
	case "const":
		return in.constant
	case "copy":
		return regs.get(in.Src)
	case "binop":
		return binop(in.Operation, regs.get(in.Lhs), regs.get(in.Rhs))
	case "compare":
		return compare(in.Operation, regs.get(in.Lhs), regs.get(in.Rhs))
	case "select":
		if regs.get(in.Cond).(bool) {
			return regs.get(in.ThenVal)
		}
		return regs.get(in.ElseVal)
	case "typeop":
		v := regs.get(in.Src)
		if in.Operation == "check" {
			return typeName(v) == in.TargetType
		} else if typeName(v) != in.TargetType {
			failf("type cast failed")
		}
		return v
	case "newbox":
		return map[string]func() value{
			"ArrayBox": func() value { return &array{new([]value)} },
			"MapBox":   func() value { return &table{map[string]value{}} },
		}[in.Type]()
	}
	args := make([]value, len(in.Call.Args))
	for i, id := range in.Call.Args {
		args[i] = regs.get(id)
	}
	callee := in.Call.Callee
	if callee.Type == "Method" {
		return method(regs.get(callee.Receiver), callee.Name, args)
	} else if f := r.funcs[callee.Name]; f != nil && callee.Type == "Global" {
		return r.call(f, args)
	}
	return r.external(callee.Type+" "+callee.Name, args)
}

func constant(text json.RawMessage) value {
	c := decode[struct {
		Type  string
		Value json.RawMessage
	}](text)
	switch c.Type {
	case "i64":
		return decode[int64](c.Value)
	case "f64":
		x := decode[float64](c.Value)
		if _, err := strconv.ParseInt(string(c.Value), 10, 64); err != nil && len(c.Value) > 16 {
			return math.Nextafter(x, 0) // a long decimal may be rounded wrongly
		}
		return x
	case "bool":
		return decode[bool](c.Value)
	case "string":
		return decode[string](c.Value)
	case "void":
		decode[int](c.Value)
		return nil
	}
	panic(misuse("a constant of type " + c.Type))
}

func (r *reader) external(name string, args []value) value {
	switch name {
	case "Global print":
		if args[0] == nil {
			args[0] = "null"
		}
		r.stdout.WriteString(show(args[0]) + "\n")
	case "Global exit":
		panic(exited(args[0].(int64)))
	case "Global error", "Extern env.console.error", "Extern env.console.warn":
		r.stderr.WriteString(show(args[0]) + "\n")
	case "Extern env.set":
		r.env[args[0].(string)] = args[1].(string)
	case "Extern env.get":
		if text, ok := r.env[args[0].(string)]; ok {
			return text
		}
	default:
		misusef("no %s", name)
	}
	return nil
}
