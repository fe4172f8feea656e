package native

import (
	"fmt"
	"strings"

	"github.com/hkc/hkc/irdefs/op"
)

// A choice is the Go code of one instruction: the first arm that applies gives
// the result. The arms chosen by the class of subject come first, and then
// those chosen by the function number that the Go expression lookup gives.
type choice struct {
	subject  expr
	byClass  []arm
	lookup   string
	byLookup []arm
	arms     []arm
}

type arm struct {
	when string // a condition, or a list of tags
	then expr

	reenters bool // the runtime may call back, and needs the depth
}

func just(e expr) choice { return choice{arms: []arm{{when: always, then: e}}} }

func (c *choice) isComplete() bool { return len(c.arms) > 0 && c.arms[len(c.arms)-1].when == always }

// add adds an arm, unless it could never be taken.
func (c *choice) add(when string, then expr) {
	if when != never && !c.isComplete() {
		c.arms = append(c.arms, arm{when: when, then: then})
	}
}

// finish adds the last arm, a call of the runtime. If the earlier arms cover all
// that can succeed, Go is told that the call does not return, and so saves no
// registers for it.
func (c *choice) finish(call expr, mustFail bool) {
	if mustFail {
		c.add(always, exprf(noReturn, "panic(%s)", call.code))
	} else {
		c.add(always, call)
	}
}

// addReentrant adds an arm in which the runtime may run a toString.
func (c *choice) addReentrant(when string, then expr) {
	if when != never && !c.isComplete() {
		c.arms = append(c.arms, arm{when, then, true})
	}
}

// addClass adds an arm for a subject of the class. Neighbours that do the same
// share an arm.
func (c *choice) addClass(class *op.Class, then expr) {
	switch t, last := c.subject.typ, len(c.byClass)-1; {
	case t.Class == class.ID && t.Only(op.Classed):
		c.add(always, then)
	case t.Class == class.ID && t.Only(op.Classed|op.Nulls):
		c.add("!"+c.subject.is(op.Nulls), then)
	case !class.Type().Within(t):
	case last >= 0 && c.byClass[last].then == then:
		c.byClass[last].when += ", " + tagName(class)
	default:
		c.byClass = append(c.byClass, arm{when: tagName(class), then: then})
	}
}

func (c *choice) size() int { return len(c.byClass) + len(c.byLookup) + len(c.arms) }

// A sink says what to do with the result of a choice.
type sink struct {
	prefix string // "x = " or "return "; empty if the result is not wanted
	rep    rep
	site   int // or silent
}

// writeChoice writes c as statements, indented by one tab.
func (p *program) writeChoice(c choice, to sink) {
	indent := "\t"
	openSwitch := func(on string, arms []arm) (end string) {
		p.printf("%sswitch %s {\n", indent, on)
		for _, a := range arms {
			p.printf("%scase %s:\n", indent, a.when)
			p.writeArm(indent+"\t", a, to)
		}
		p.printf("%sdefault:\n", indent)
		end, indent = indent+"}\n", indent+"\t"
		return end
	}
	if len(c.byClass) == 1 && c.byLookup == nil && !strings.Contains(c.byClass[0].when, ",") {
		only := c.byClass[0]
		only.when = fmt.Sprintf("%s.HasTag(%s)", c.subject, only.when)
		c.arms = append([]arm{only}, c.arms...)
	} else if len(c.byClass) > 0 {
		defer p.out.WriteString(openSwitch(fmt.Sprintf("%s.Tag()", c.subject), c.byClass))
	}
	if c.byLookup != nil {
		defer p.out.WriteString(openSwitch(c.lookup, c.byLookup))
	}
	if len(c.arms) == 1 {
		p.writeArm(indent, c.arms[0], to)
		return
	}
	for i, a := range c.arms {
		switch i {
		case 0:
			p.printf("%sif %s {\n", indent, a.when)
		case len(c.arms) - 1:
			p.printf("%s} else {\n", indent)
		default:
			p.printf("%s} else if %s {\n", indent, a.when)
		}
		p.writeArm(indent+"\t", a, to)
	}
	p.printf("%s}\n", indent)
}

func (p *program) writeArm(indent string, a arm, to sink) {
	if a.reenters && len(p.members.callbacks) > 0 {
		p.printf("%sr.Depth = d\n", indent)
	}
	p.out.WriteString(directive(to.site) + indent)
	switch {
	case a.then.rep == noReturn, a.then.rep == noResult && to.prefix == "":
		p.out.WriteString(a.then.code)
	case a.then.rep == noResult:
		p.printf("%s\n%s%s%s", a.then.code, indent, to.prefix, constant(op.Const{Kind: op.Nulls}).as(to.rep))
	case to.prefix == "":
		p.out.WriteString("_ = " + a.then.code)
	default:
		p.out.WriteString(to.prefix + a.then.as(to.rep))
	}
	p.out.WriteByte('\n')
}

// A helper is the choice for an instruction whose operands may be anything, as
// a function. It serves where writing the arms in place would not pay.
type helper struct {
	name   string
	arity  int
	result rep
	body   choice
}

type helperKey struct {
	op      op.Code
	name    string
	flipped int32
	arity   int
	quiet   bool
}

// helperFor returns the helper that does what key describes.
func (p *program) helperFor(key helperKey) *helper {
	if h, ok := p.helpers[key]; ok {
		return h
	}
	args := make([]expr, key.arity)
	for i := range args {
		args[i] = expr{code: fmt.Sprint("a", i), rep: boxed, typ: op.Any()}
	}
	h := &helper{name: identifier("h", len(p.helpers), op.Name(key.op)+" "+key.name), arity: key.arity}
	p.helpers[key], p.helperQueue = h, append(p.helperQueue, h)
	h.body = p.dynamic(key, args)
	if h.result = h.body.arms[len(h.body.arms)-1].then.rep; key.quiet {
		h.result = noResult
	} else if h.result == noReturn {
		h.result = boxed
	}
	return h
}

func (h *helper) call(args []expr) expr { return exprf(h.result, "%s(d, %s)", h.name, boxedList(args)) }

func (p *program) writeHelper(h *helper) {
	p.printf("\nfunc %s(d int", h.name)
	for i := range h.arity {
		p.printf(", a%d rt.Value", i)
	}
	p.printf(") %s {\n", h.result.goType)
	to := sink{rep: h.result, site: noSite}
	if h.result != noResult {
		to.prefix = "return "
	}
	p.writeChoice(h.body, to)
	p.printf("}\n")
}
