package builtin

// The built-ins. A quiet twin follows its original, and a method follows the
// function that it [Builtin.Does]; each takes its other facts from there.
const (
	None ID = iota

	// Functions
	Print
	Error
	Exit
	Panic
	Assert
	AssertEqual
	Inspect
	Str
	FromCodePoint
	IsType
	AsType
	EnvGet
	EnvSet
	EnvNow
	EnvFileRead
	EnvError
	EnvWarn
	ExternInvoke
	MirLog

	// Every value
	ToString
	Stringify
	Equals
	Is
	As
	NewString
	NewInteger
	NewBool
	NewNull
	NewFloat

	// Integer and Float
	IntToInteger
	IntToFloat
	IntAbs
	IntRound
	IntRoundDigits
	IntToFixed
	FloatToInteger
	FloatToFloat
	FloatAbs
	FloatFloor
	FloatCeil
	FloatRound
	FloatRoundDigits
	FloatToFixed

	// String
	StringLength
	StringIsEmpty
	StringSubstring
	StringCharAt
	StringCharCodeAt
	StringConcat
	StringTrim
	StringTrimStart
	StringTrimEnd
	StringSplit
	StringLines
	StringRepeat
	StringIndexOf
	StringLastIndexOf
	StringContains
	StringStartsWith
	StringEndsWith
	StringReplace
	StringToUpper
	StringToLower
	StringToInteger
	StringToFloat
	StringToIntegerOrNull
	StringToFloatOrNull
	StringChars
	StringCharCount
	StringSliceChars
	StringCodePointAt
	StringWidth
	StringPadStart
	StringPadEnd

	// ArrayBox
	NewArray
	NewArrayFilled
	ArrayLength
	ArrayIsEmpty
	ArrayGet
	ArraySet
	ArrayPush
	ArrayPop
	ArrayInsert
	ArrayRemove
	ArrayIndexOf
	ArrayContains
	ArrayClear
	ArrayJoin
	ArraySlice
	ArrayCopy
	ArrayConcat
	ArraySort
	ArraySortWith
	ArraySortBy
	ArrayOrder
	ArrayReverse
	ArrayMap
	ArrayFilter
	ArrayReduce
	ArrayFind
	ArrayAny
	ArrayAll

	// MapBox
	NewMap
	MapGet
	MapGetOr
	MapHas
	MapSet
	MapSetQuiet
	MapDelete
	MapDeleteQuiet
	MapGetField
	MapSetField
	MapSize
	MapIsEmpty
	MapKeys
	MapValues
	MapClear
	MapCopy
	MapToJSON

	// Json
	JSONParse
	JSONStringify

	// Fs
	FsRead
	FsWrite
	FsAppend
	FsList
	FsWalk
	FsExists
	FsIsDir
	FsSize
	FsModified
	FsMkdir
	FsRename
	FsRemove

	// Weak references
	WeakToStrong

	// ConsoleBox
	NewConsole
	ConsoleLog
	ConsoleError
	ConsolePrint
	ConsoleReadLine
	ConsoleClear

	// FileBox
	NewFile
	FileOpen
	FileError
	FileClose
	FileExists
	FileRead
	FileReadBytes
	FileWrite
	FileWriteBytes

	// PathBox
	NewPath
	PathJoin
	PathIsAbs
	PathDirname
	PathBasename
	PathExtname
	PathNormalize

	// Math
	MathSqrt
	MathSin
	MathCos
	MathTan
	MathExp
	MathLog
	MathLog10
	MathPow
	MathGetPi
	MathGetE
	MathAbs
	MathMin
	MathMax
	MathFloor
	MathCeil
	MathRound

	// MathBox
	NewMath
	MathBoxSqrt
	MathBoxSin
	MathBoxCos
	MathBoxTan
	MathBoxExp
	MathBoxLog
	MathBoxLog10
	MathBoxPow
	MathBoxGetPi
	MathBoxGetE
	MathBoxAbs
	MathBoxMin
	MathBoxMax
	MathBoxFloor
	MathBoxCeil
	MathBoxRound

	// TimeBox
	NewTime
	TimeNow
	TimeSleep
	TimeFormat
	TimeBoxFormat

	// TimerBox
	NewTimer
	TimerNow
	TimerElapsed
	TimerReset

	// RandomBox
	NewRandom
	RandomSeed
	RandomFloat
	RandomBool
	RandomInt
	RandomChoice

	// RegexBox
	NewRegex
	RegexCompile
	RegexIsMatch
	RegexFind
	RegexFindAll
	RegexCaptures
	RegexSplit
	RegexReplaceAll

	// JsonDocBox
	NewJSONDoc
	JSONDocParse
	JSONDocRoot
	JSONDocError

	// JsonNodeBox
	JSONNodeKind
	JSONNodeGet
	JSONNodeAt
	JSONNodeSize
	JSONNodeKeys
	JSONNodeStr
	JSONNodeInt
	JSONNodeFloat
	JSONNodeBool

	// BufferBox
	NewBuffer
	BufferLength
	BufferWriteU8
	BufferReadU8
	BufferWriteU16
	BufferReadU16
	BufferWriteU32
	BufferReadU32
	BufferWriteU64
	BufferReadU64
	BufferWriteF32
	BufferReadF32
	BufferWriteF64
	BufferReadF64

	// For the passes
	ArrayLiteral
	MapLiteral
	Args
	Weak
	Future
	Await
	Failed
	FailureMessage
	Rethrow
	FailOnType
	Keep
	RangeBound
	ConcatPrefix
	PushAmong
	SpareArray
	SpareMap
	Recycle

	Count // one more than the last
)

// table declares the built-ins.
func table() *[Count]Builtin {
	type (
		names  = []string
		params = []Param
		typed  = []Signature
	)
	var (
		i, v         = param("i", Ints), anything("v")
		x, y         = param("x", Numbers), param("y", Numbers)
		key, sought  = newParam("key", AnyKind, Key), newParam("v", AnyKind, Compared)
		typeName     = param("type", Strings)
		shown, path  = params{text("x")}, params{text("path")}
		f, digits    = params{newParam("f", Funcs, Called)}, params{param("digits", Ints)}
		padded       = params{param("width", Ints), optional(textOrNull("fill"))}
		file, folder = param("path", Strings), param("folder", Strings)
		written      = params{file, newParam("text", Strings|Numbers|Bools, Text)}
		alike        = typed{on(Ints, Ints).gives(Ints), on(Floats, Floats).gives(Floats)}
	)
	return &[Count]Builtin{
		// Functions
		Print: {
			Name: "print", Aliases: names{"println", "env.console.log"}, Params: shown,
			Effects: IO, Result: Nulls, Typed: typed{on(Scalars).gives(Nulls)},
			Doc: "Writes `x` and a newline to standard output.",
		},
		Error: {
			Name: "error", Params: shown, Effects: IO, Result: Nulls,
			Doc: "Writes `\"Error: \" + x` and a newline to standard error, and carries on.",
		},
		Exit: {
			Name: "exit", Params: params{optional(param("status", Ints))}, Effects: Fails | IO,
			Doc: "Ends the program at once, with status 0 if none is given. No `catch` or `cleanup` runs.",
		},
		Panic: {
			Name: "panic", Params: params{optional(walked("message", AnyKind))}, Effects: Fails, Flow: Raises,
			Doc: "Raises a run-time error. A `catch` gets an instance or an enum value as it is, and the text of anything else.",
		},
		Assert: {
			Name: "assert", Params: params{anything("holds"), optional(walked("message", AnyKind))}, Effects: Fails, Result: Nulls,
			Doc: "Raises an error, with the message if there is one, unless `holds` is true as a condition.",
		},
		AssertEqual: {
			Name: "assertEqual", Params: params{walked("got", AnyKind), walked("want", AnyKind)},
			Effects: Fails, Result: Nulls, Flow: ComparesItems,
			Doc: "Raises an error that shows both values by `inspect`, unless `got.equals(want)`.",
		},
		Inspect: {
			Name: "inspect", Params: params{walked("x", AnyKind)}, Result: Strings,
			Doc: "Text for debugging, with strings quoted and a point in each Float: `[\"a\", 2.0]`, `%{\"k\" => 1}`, `Point(x: 1)`. " +
				"It runs no `toString`, and shows `...` where a value is inside itself.",
		},
		Str: {
			Name: "str", Params: shown, Result: Strings,
			Doc: "The display text of `x`.",
		},
		FromCodePoint: {
			Name: "fromCodePoint", Params: params{param("n", Ints)}, Effects: Fails, Result: Strings,
			Doc: "The character with that code point. A surrogate, or a number outside Unicode, is an error.",
		},
		IsType: {
			Name: "isType", Params: params{anything("x"), typeName}, Effects: Fails, Result: Bools,
			Doc: "`x.is(type)`.",
		},
		AsType: {
			Name: "asType", Params: params{anything("x"), typeName}, Effects: Fails, Result: AnyKind,
			Doc: "`x.as(type)`.",
		},
		EnvGet: {
			Name: "env.get", Aliases: names{"env.env.get"}, Params: params{text("name")}, Effects: IO, Result: Strings | Nulls,
			Doc: "An environment variable; null if it is not set.",
		},
		EnvSet: {
			Name: "env.set", Aliases: names{"env.env.set"}, Params: params{text("name"), textOrNull("v")},
			Effects: IO, Result: Nulls,
			Doc: "Sets a variable, for this run only; to `\"\"` for null.",
		},
		EnvNow: {
			Name: "env.now_ms", Effects: IO, Result: Ints,
			Doc: "Unix time in milliseconds.",
		},
		EnvFileRead: {
			Name: "env.file.read", Params: params{text("path")}, Effects: Fails | IO, Result: Strings | Nulls,
			Doc: "The text of a file; null if there is no such file. Any other failure is an error.",
		},
		EnvError: {
			Name: "env.error", Aliases: names{"env.console.error"}, Params: shown, Effects: IO, Result: Nulls,
			Doc: "Writes `\"[error] \" + x` and a newline to standard error, and carries on.",
		},
		EnvWarn: {
			Name: "env.console.warn", Params: shown, Effects: IO, Result: Nulls,
			Doc: "Writes `\"[warn] \" + x` and a newline to standard error, and carries on.",
		},
		ExternInvoke: {
			Name: "hostbridge.extern_invoke", Params: params{text("interface"), text("method"), optional(walked("args", AnyKind))},
			Effects: Fails | IO | Allocates, Result: Strings | Maps | Nulls,
			Doc: "`(\"env.file\", \"read\", [path])` gives the text of a file, or null if it cannot be read. `(\"env.box_introspect\", " +
				"\"kind\", [v])` gives a map with `kind`, `type_name`, `type_id`, `is_map`, `is_array` and `is_null`. Anything else is an error.",
		},
		MirLog: {
			Name: "__mir__.log", Aliases: names{"__mir__.mark"}, Params: params{optional(anything("x"))}, Variadic: true,
			Result: Nulls,
			Doc:    "Does nothing.",
		},

		// Every value
		ToString: {
			Owner: anyOwner, Name: "toString", Aliases: names{"str"}, Params: params{walked(receiver, AnyKind)}, Result: Strings,
			Doc: "The display text. For an instance: its own `str` or `stringify`, else its name and `public` fields, as `A(1,s)`.",
		},
		Stringify: {
			Owner: anyOwner, Name: "stringify", Params: params{walked(receiver, AnyKind)}, Effects: Fails, Result: Strings,
			Doc: "The value as JSON, like a map's `toJSON`. For an instance, the same as `toString()`.",
		},
		Equals: {
			Owner: anyOwner, Name: "equals", Params: params{walked(receiver, AnyKind), newParam("other", AnyKind, Compared)},
			Result: Bools, Flow: ComparesItems,
			Doc: "Whether the contents are equal: the items of arrays, maps and enum values, and the `public` fields of two instances " +
				"of one box, or all their fields if none is public. Instances inside use their own `equals`, and cycles end. Other " +
				"values use `==`.",
		},
		Is: {
			Owner: anyOwner, Name: "is", Params: params{typeName}, Effects: Fails, Result: Bools,
			Doc: "Whether the value has the named type.",
		},
		As: {
			Owner: anyOwner, Name: "as", Params: params{typeName}, Effects: Fails, Result: AnyKind,
			Doc: "The value if it has the named type, else an error. Never converts.",
		},
		NewString: {
			Name: "new StringBox", Params: params{optional(param("x", Strings))}, Result: Strings,
			Doc: "`x` itself, or `\"\"`.",
		},
		NewInteger: {
			Name: "new IntegerBox", Params: params{optional(param("x", Ints))}, Result: Ints,
			Doc: "`x` itself, or 0.",
		},
		NewBool: {
			Name: "new BoolBox", Params: params{optional(param("x", Bools))}, Result: Bools,
			Doc: "`x` itself, or false.",
		},
		NewNull: {
			Name: "new NullBox", Params: params{optional(param("x", Nulls))}, Result: Nulls,
			Doc: "Null.",
		},
		NewFloat: {
			Name: "new FloatBox", Params: params{optional(param("x", Numbers))}, Result: Floats,
			Doc: "`x` as a Float, or 0.0.",
		},

		// Integer and Float
		IntToInteger: {
			Owner: "Integer", Name: "toInteger", Result: Ints, Flow: Identity,
			Doc: "The number itself.",
		},
		IntToFloat: {
			Owner: "Integer", Name: "toFloat", Result: Floats, Typed: typed{on(Ints).gives(Floats)},
			Doc: "The nearest Float.",
		},
		IntAbs: {
			Owner: "Integer", Name: "abs", Result: Ints,
			Doc: "The absolute value. Like `-`, it wraps the least Integer to itself.",
		},
		IntRound: {
			Owner: "Integer", Name: "round", Result: Ints, Flow: Identity, Overload: IntRoundDigits,
			Doc: "The number itself.",
		},
		IntRoundDigits: {
			Owner: "Integer", Name: "round", Suffix: "-digits", Params: digits, Effects: Fails, Result: Floats,
			Doc: "The nearest Float.",
		},
		IntToFixed: {
			Owner: "Integer", Name: "toFixed", Params: digits, Effects: Fails, Result: Strings,
			Doc: "The number with so many zeros after the point.",
		},
		FloatToInteger: {
			Owner: "Float", Name: "toInteger", Effects: Fails, Result: Ints,
			Doc: "The number cut toward zero.",
		},
		FloatToFloat: {
			Owner: "Float", Name: "toFloat", Result: Floats, Flow: Identity,
			Doc: "The number itself.",
		},
		FloatAbs: {
			Owner: "Float", Name: "abs", Result: Floats, Typed: typed{on(Floats).gives(Floats)},
			Doc: "The absolute value.",
		},
		FloatFloor: {
			Owner: "Float", Name: "floor", Effects: Fails, Result: Ints,
			Doc: "Rounds down.",
		},
		FloatCeil: {
			Owner: "Float", Name: "ceil", Effects: Fails, Result: Ints,
			Doc: "Rounds up.",
		},
		FloatRound: {
			Owner: "Float", Name: "round", Effects: Fails, Result: Ints, Overload: FloatRoundDigits,
			Doc: "Rounds to the nearest; halves go away from zero.",
		},
		FloatRoundDigits: {
			Owner: "Float", Name: "round", Suffix: "-digits", Params: digits, Effects: Fails, Result: Floats,
			Doc: "The Float nearest to `toFixed(digits)`.",
		},
		FloatToFixed: {
			Owner: "Float", Name: "toFixed", Params: digits, Effects: Fails, Result: Strings,
			Doc: "The number with 0 to 100 digits after the point. Halves go away from zero, by the exact value: 0.125 gives `0.13`, " +
				"but 1.005, which is stored as a little less, `1.00`.",
		},

		// String
		StringLength: {
			Owner: "String", Name: "length", Aliases: names{"size", "len"},
			Result: Ints, Cheap: true, Typed: typed{on(Strings).gives(Ints)},
			Doc: "The number of bytes.",
		},
		StringIsEmpty: {
			Owner: "String", Name: "isEmpty", Result: Bools, Typed: typed{on(Strings).gives(Bools)},
			Doc: "Whether the length is 0.",
		},
		StringSubstring: {
			Owner: "String", Name: "substring", Params: params{param("from", Ints), position("to")},
			Result: Strings, Typed: typed{on(Strings, Ints, Ints).gives(Strings), on(Strings, Ints).gives(Strings)},
			Doc: "The bytes from `from` up to `to` or the end. Both bounds are clamped.",
		},
		StringCharAt: {
			Owner: "String", Name: "charAt", Params: params{i}, Result: Strings, Typed: typed{on(Strings, Ints).gives(Strings)},
			Doc: "The byte at `i` as a String; `\"\"` out of range.",
		},
		StringCharCodeAt: {
			Owner: "String", Name: "charCodeAt", Params: params{i},
			Result: Ints, Cheap: true, Typed: typed{on(Strings, Ints).gives(Ints)},
			Doc: "The byte at `i`; -1 out of range.",
		},
		StringConcat: {
			Owner: "String", Name: "concat", Params: shown, Result: Strings,
			Doc: "The string followed by `x`.",
		},
		StringTrim: {
			Owner: "String", Name: "trim", Result: Strings,
			Doc: "The string without Unicode white space at either end.",
		},
		StringTrimStart: {
			Owner: "String", Name: "trimStart", Result: Strings,
			Doc: "The same, at the start only.",
		},
		StringTrimEnd: {
			Owner: "String", Name: "trimEnd", Result: Strings,
			Doc: "The same, at the end only.",
		},
		StringSplit: {
			Owner: "String", Name: "split", Params: params{text("separator")},
			Effects: Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "The pieces between separators, empty ones too. An empty separator gives the characters.",
		},
		StringLines: {
			Owner: "String", Name: "lines", Effects: Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "The lines, without their LF or CRLF. There is no empty piece after the last ending.",
		},
		StringRepeat: {
			Owner: "String", Name: "repeat", Params: params{param("n", Ints)}, Effects: Fails, Result: Strings,
			Doc: "The string `n` times over. A negative `n` is an error.",
		},
		StringIndexOf: {
			Owner: "String", Name: "indexOf", Aliases: names{"find"}, Params: params{text("t"), position("from")},
			Result: Ints, Typed: typed{on(Strings, Strings).gives(Ints), on(Strings, Strings, Ints).gives(Ints)},
			Doc: "The first position of `t` at or after `from`, or -1.",
		},
		StringLastIndexOf: {
			Owner: "String", Name: "lastIndexOf", Params: params{text("t"), position("from")}, Result: Ints,
			Doc: "The last position of `t` at or before `from`, or -1.",
		},
		StringContains: {
			Owner: "String", Name: "contains", Params: params{text("t")},
			Result: Bools, Typed: typed{on(Strings, Strings).gives(Bools)},
			Doc: "Whether `t` occurs in the string.",
		},
		StringStartsWith: {
			Owner: "String", Name: "startsWith", Params: params{text("t")}, Result: Bools,
			Doc: "Whether the string starts with `t`.",
		},
		StringEndsWith: {
			Owner: "String", Name: "endsWith", Params: params{text("t")}, Result: Bools,
			Doc: "Whether the string ends with `t`.",
		},
		StringReplace: {
			Owner: "String", Name: "replace", Params: params{text("old"), text("new")}, Effects: Fails, Result: Strings,
			Doc: "The string with every `old` replaced. An empty `old` matches around each character.",
		},
		StringToUpper: {
			Owner: "String", Name: "toUpperCase", Aliases: names{"toUpper"}, Result: Strings,
			Doc: "The string in upper case, character by character.",
		},
		StringToLower: {
			Owner: "String", Name: "toLowerCase", Aliases: names{"toLower"}, Result: Strings,
			Doc: "The string in lower case, character by character.",
		},
		StringToInteger: {
			Owner: "String", Name: "toInteger", Effects: Fails, Result: Ints,
			Doc: "The Integer that the trimmed string spells, as an optional sign and decimal digits. Anything else is an error.",
		},
		StringToFloat: {
			Owner: "String", Name: "toFloat", Effects: Fails, Result: Floats,
			Doc: "The same for a decimal number, which may have a fraction and an exponent.",
		},
		StringToIntegerOrNull: {
			Owner: "String", Name: "toIntegerOrNull", Result: Ints | Nulls,
			Doc: "`toInteger`, with null in place of the error.",
		},
		StringToFloatOrNull: {
			Owner: "String", Name: "toFloatOrNull", Result: Floats | Nulls,
			Doc: "`toFloat`, with null in place of the error.",
		},
		StringChars: {
			Owner: "String", Name: "chars", Effects: Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "The characters. Here and below, a character is a code point, or a byte that is not UTF-8.",
		},
		StringCharCount: {
			Owner: "String", Name: "charCount", Result: Ints,
			Doc: "The number of characters.",
		},
		StringSliceChars: {
			Owner: "String", Name: "sliceChars", Params: params{param("from", Ints), position("to")}, Result: Strings,
			Doc: "`substring`, counting characters.",
		},
		StringCodePointAt: {
			Owner: "String", Name: "codePointAt", Params: params{i}, Effects: Fails, Result: Ints,
			Doc: "The code point of character `i`; -1 out of range. A byte that is not UTF-8 is an error.",
		},
		StringWidth: {
			Owner: "String", Name: "width", Result: Ints,
			Doc: "The columns that it takes in a terminal: 2 for a wide character or an emoji, 0 for a combining or control one, else 1.",
		},
		StringPadStart: {
			Owner: "String", Name: "padStart", Params: padded, Effects: Fails, Result: Strings,
			Doc: "The string after enough spaces, or characters of `fill` in turn, to take `width` columns. It is never cut.",
		},
		StringPadEnd: {
			Owner: "String", Name: "padEnd", Params: padded, Effects: Fails, Result: Strings,
			Doc: "The same, with the fill after the string.",
		},

		// ArrayBox
		NewArray: {
			Name: "new ArrayBox", Effects: Allocates, Result: Arrays, Flow: Collects, Typed: typed{on().gives(Arrays)},
			Overload: NewArrayFilled,
			Doc:      "An empty array, like `[]`.",
		},
		NewArrayFilled: {
			Name: "new ArrayBox", Suffix: "-filled", Params: params{param("n", Ints), v}, Effects: Fails | Allocates, Result: Arrays, Flow: Repeats,
			Doc: "An array of `n` items, each `v` itself and no copy of it.",
		},
		ArrayLength: {
			Owner: "ArrayBox", Name: "length", Aliases: names{"size", "len"},
			Effects: Reads, Result: Ints, Cheap: true, Typed: typed{on(Arrays).gives(Ints)},
			Doc: "The number of items.",
		},
		ArrayIsEmpty: {
			Owner: "ArrayBox", Name: "isEmpty", Effects: Reads, Result: Bools, Typed: typed{on(Arrays).gives(Bools)},
			Doc: "Whether there are no items.",
		},
		ArrayGet: {
			Owner: "ArrayBox", Name: "get", Params: params{i},
			Effects: Reads, Result: AnyKind, Flow: GivesItem, Typed: typed{on(Arrays, Ints).gives(AnyKind)},
			Doc: "The item at `i`; null out of range.",
		},
		ArraySet: {
			Owner: "ArrayBox", Name: "set", Params: params{i, v},
			Effects: Fails | Reads | Writes, Result: Nulls, Flow: StoresLast, Typed: typed{on(Arrays, Ints, AnyKind).gives(Nulls)},
			Doc: "Replaces the item at `i`, or appends if `i` is the length. Any other index is an error.",
		},
		ArrayPush: {
			Owner: "ArrayBox", Name: "push", Params: params{v},
			Effects: Reads | Writes, Result: Nulls, Flow: StoresLast, Typed: typed{on(Arrays, AnyKind).gives(Nulls)},
			Doc: "Appends `v`.",
		},
		ArrayPop: {
			Owner: "ArrayBox", Name: "pop",
			Effects: Reads | Writes, Result: AnyKind, Flow: GivesItem, Typed: typed{on(Arrays).gives(AnyKind)},
			Doc: "Removes and returns the last item; null if there is none.",
		},
		ArrayInsert: {
			Owner: "ArrayBox", Name: "insert", Params: params{i, v},
			Effects: Fails | Reads | Writes, Result: Nulls, Flow: StoresLast,
			Doc: "Inserts `v` before `i`, which must be from 0 to the length.",
		},
		ArrayRemove: {
			Owner: "ArrayBox", Name: "remove", Params: params{i}, Effects: Reads | Writes, Result: AnyKind, Flow: GivesItem,
			Doc: "Removes and returns the item at `i`; null out of range.",
		},
		ArrayIndexOf: {
			Owner: "ArrayBox", Name: "indexOf", Params: params{sought}, Effects: Reads, Result: Ints,
			Doc: "The position of the first item that is `== v`, or -1.",
		},
		ArrayContains: {
			Owner: "ArrayBox", Name: "contains", Params: params{sought}, Effects: Reads, Result: Bools,
			Doc: "Whether some item is `== v`.",
		},
		ArrayClear: {
			Owner: "ArrayBox", Name: "clear", Effects: Writes, Result: Nulls, Flow: Rearranges,
			Doc: "Removes every item.",
		},
		ArrayJoin: {
			Owner: "ArrayBox", Name: "join", Params: params{walked(receiver, Arrays), text("separator")}, Result: Strings,
			Doc: "The texts of the items, with the separator between them.",
		},
		ArraySlice: {
			Owner: "ArrayBox", Name: "slice", Params: params{param("from", Ints), param("to", Ints)},
			Effects: Reads | Allocates, Result: Arrays, Flow: CopiesItems,
			Doc: "A new array of the items from `from` up to `to`. Bounds are clamped; a negative `to` means the end.",
		},
		ArrayCopy: {
			Owner: "ArrayBox", Name: "copy", Effects: Reads | Allocates, Result: Arrays, Flow: CopiesItems,
			Doc: "A new array of the same items.",
		},
		ArrayConcat: {
			Owner: "ArrayBox", Name: "concat", Params: params{param("other", Arrays)},
			Effects: Fails | Reads | Allocates, Result: Arrays, Flow: CopiesItems,
			Doc: "A new array of the items, followed by those of `other`.",
		},
		ArraySort: {
			Owner: "ArrayBox", Name: "sort", Effects: Fails | Reads | Writes, Result: Nulls, Flow: Rearranges, Overload: ArraySortWith,
			Doc: "Sorts in place, and stably: numbers by exact value, then strings by bytes, then arrays item by item. Any other item, " +
				"or NaN, is an error that leaves the array as it was; inside an inner array, only if the order depends on it.",
		},
		ArraySortWith: {
			Owner: "ArrayBox", Name: "sort", Suffix: "-with", Params: f, Effects: Calls, Result: Nulls,
			Doc: "Sorts in place, and stably. `f(a, b)` gives a number: below 0 if `a` goes first, above 0 if `b` does, else 0. " +
				"An error leaves the array as it was.",
		},
		ArraySortBy: {
			Owner: "ArrayBox", Name: "sortBy", Params: f, Effects: Calls, Result: Nulls,
			Doc: "The same, by the keys that `f(item)` gives, in the order of `sort()`. It calls `f` once for each item.",
		},
		ArrayOrder: {
			Owner: "ArrayBox", Name: "sortBy", Suffix: "-order", Hidden: true,
			Effects: Fails | Reads | Allocates, Result: Arrays, Flow: Lists, Makes: Ints,
			Doc: "The positions of the items, in the order into which `sort()` would put them.",
		},
		ArrayReverse: {
			Owner: "ArrayBox", Name: "reverse", Effects: Reads | Writes, Result: Nulls, Flow: Rearranges,
			Doc: "Reverses in place.",
		},
		ArrayMap: {
			Owner: "ArrayBox", Name: "map", Params: f, Effects: Calls, Result: Arrays,
			Doc: "A new array of `f(item)` for each item that the array has at the start. It is an error if `f` removes one that is still to come.",
		},
		ArrayFilter: {
			Owner: "ArrayBox", Name: "filter", Params: f, Effects: Calls, Result: Arrays,
			Doc: "A new array of the items for which `f(item)` holds. This and the methods below go through the array as `for` does.",
		},
		ArrayReduce: {
			Owner: "ArrayBox", Name: "reduce", Params: append(f, anything("start")), Effects: Calls, Result: AnyKind,
			Doc: "The last total, which begins as `start` and becomes `f(total, item)` for each item.",
		},
		ArrayFind: {
			Owner: "ArrayBox", Name: "find", Params: f, Effects: Calls, Result: AnyKind,
			Doc: "The first item for which `f(item)` holds, or null.",
		},
		ArrayAny: {
			Owner: "ArrayBox", Name: "any", Params: f, Effects: Calls, Result: Bools,
			Doc: "Whether `f(item)` holds for some item. It stops at the first.",
		},
		ArrayAll: {
			Owner: "ArrayBox", Name: "all", Params: f, Effects: Calls, Result: Bools,
			Doc: "Whether `f(item)` holds for every item. It stops at the first for which it doesn't.",
		},

		// MapBox
		NewMap: {
			Name: "new MapBox", Effects: Allocates, Result: Maps, Flow: CollectsPairs, Typed: typed{on().gives(Maps)},
			Doc: "An empty map, like `%{}`.",
		},
		MapGet: {
			Owner: "MapBox", Name: "get", Params: params{key},
			Effects: Reads, Result: AnyKind, Flow: GivesItem, Typed: typed{on(Maps, key.Direct).gives(AnyKind)}, Overload: MapGetOr,
			Doc: "The value of the key; null if it is absent.",
		},
		MapGetOr: {
			Owner: "MapBox", Name: "get", Suffix: "-or", Params: params{key, anything("fallback")},
			Effects: Reads, Result: AnyKind, Flow: GivesItemOrLast,
			Doc: "The value of the key, even if that is null; `fallback` if it is absent.",
		},
		MapHas: {
			Owner: "MapBox", Name: "has", Params: params{key},
			Effects: Reads, Result: Bools, Typed: typed{on(Maps, key.Direct).gives(Bools)},
			Doc: "Whether the key is present, even with the value null.",
		},
		MapSet: {
			Owner: "MapBox", Name: "set", Params: params{key, v},
			Effects: Reads | Writes, Result: Strings, Flow: StoresLast, Quiet: MapSetQuiet,
			Doc: "Stores `v`, and returns `\"Set key: \" + key`.",
		},
		MapSetQuiet: {Typed: typed{on(Maps, key.Direct, AnyKind).gives(Nulls)}},
		MapDelete: {
			Owner: "MapBox", Name: "delete", Aliases: names{"remove"}, Params: params{key},
			Effects: Reads | Writes, Result: Strings, Flow: Rearranges, Quiet: MapDeleteQuiet,
			Doc: "Removes the key, and returns `\"Deleted key: \" + key` or `\"Key not found: \" + key`.",
		},
		MapDeleteQuiet: {Typed: typed{on(Maps, key.Direct).gives(Nulls)}},
		MapGetField: {
			Owner: "MapBox", Name: "getField", Params: params{anything("name")},
			Effects: Reads, Result: AnyKind, Flow: GivesItem, Makes: Strings,
			Doc: "`get`, for a String. Any other name gives `\"[map/bad-key] field name must be string\"`.",
		},
		MapSetField: {
			Owner: "MapBox", Name: "setField", Params: params{anything("name"), v},
			Effects: Reads | Writes, Result: Strings, Flow: StoresLast,
			Doc: "`set`, for a String. Any other name stores nothing and gives the same text as `getField`.",
		},
		MapSize: {
			Owner: "MapBox", Name: "size", Aliases: names{"length", "len"},
			Effects: Reads, Result: Ints, Typed: typed{on(Maps).gives(Ints)},
			Doc: "The number of entries.",
		},
		MapIsEmpty: {
			Owner: "MapBox", Name: "isEmpty", Effects: Reads, Result: Bools,
			Doc: "Whether there are no entries.",
		},
		MapKeys: {
			Owner: "MapBox", Name: "keys", Effects: Reads | Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "A new array of the keys, as Strings sorted by bytes.",
		},
		MapValues: {
			Owner: "MapBox", Name: "values", Effects: Reads | Allocates, Result: Arrays, Flow: CopiesItems,
			Doc: "A new array of the values, in the order of `keys()`.",
		},
		MapClear: {
			Owner: "MapBox", Name: "clear", Effects: Writes, Result: Strings, Flow: Rearranges,
			Doc: "Removes every entry, and returns `\"Map cleared\"`.",
		},
		MapCopy: {
			Owner: "MapBox", Name: "copy", Effects: Reads | Allocates, Result: Maps, Flow: CopiesItems,
			Doc: "A new map of the same entries.",
		},
		MapToJSON: {
			Owner: "MapBox", Name: "toJSON", Aliases: names{"toJson"}, Params: params{walked(receiver, Maps)}, Result: Strings,
			Doc: "Compact JSON with sorted keys. An instance is an object of its stored fields, and an enum value a string of its text. " +
				"NaN, an infinity, a function, a built-in box or a value inside itself is an error.",
		},

		// Json
		JSONParse: {
			Name: "Json.parse", Params: params{param("text", Strings)}, Effects: Fails | Allocates, Result: Scalars | Arrays | Maps,
			Doc: "The value that a JSON text spells. A number is an Integer if it has only digits and fits one, else a Float. Of two " +
				"members with one key, the later counts. An error gives the line and the column.",
		},
		JSONStringify: {
			Name: "Json.stringify", Params: params{walked("v", AnyKind), optional(param("indent", Ints|Nulls))}, Effects: Fails, Result: Strings,
			Doc: "`v` as JSON, like a map's `toJSON`; text that is not UTF-8 is an error too. With an indent of 1 to 16 spaces, " +
				"each item has its own line.",
		},

		// Fs
		FsRead: {
			Name: "Fs.read", Params: params{file}, Effects: Fails | IO, Result: Strings,
			Doc: "The text of a file.",
		},
		FsWrite: {
			Name: "Fs.write", Params: written, Effects: Fails | IO, Result: Nulls,
			Doc: "Makes a file, or replaces it whole or not at all, by renaming a new one over it. Its mode, its owner and symbolic links " +
				"to it stay; other hard links keep the old text. A read-only file or folder is an error. A device or a pipe is written to.",
		},
		FsAppend: {
			Name: "Fs.append", Params: written, Effects: Fails | IO, Result: Nulls,
			Doc: "Adds to the end of a file, which it makes if need be.",
		},
		FsList: {
			Name: "Fs.list", Params: params{folder}, Effects: Fails | IO | Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "The names in a folder, sorted by bytes.",
		},
		FsWalk: {
			Name: "Fs.walk", Params: params{folder}, Effects: Fails | IO | Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "The paths of all files below a folder, each starting with `folder`, sorted by bytes. It leaves out links to folders, " +
				"and links that lead nowhere.",
		},
		FsExists: {
			Name: "Fs.exists", Params: params{file}, Effects: Fails | IO, Result: Bools,
			Doc: "Whether the path leads to a file or a folder. It is an error if that cannot be found out.",
		},
		FsIsDir: {
			Name: "Fs.isDir", Params: params{file}, Effects: Fails | IO, Result: Bools,
			Doc: "The same, for a folder only.",
		},
		FsSize: {
			Name: "Fs.size", Params: params{file}, Effects: Fails | IO, Result: Ints,
			Doc: "The number of bytes in a file.",
		},
		FsModified: {
			Name: "Fs.modified", Params: params{file}, Effects: Fails | IO, Result: Ints,
			Doc: "When a file or a folder was last changed, as Unix time in seconds.",
		},
		FsMkdir: {
			Name: "Fs.mkdir", Params: params{folder}, Effects: Fails | IO, Result: Nulls,
			Doc: "Makes a folder and its parents, unless they exist.",
		},
		FsRename: {
			Name: "Fs.rename", Params: params{param("from", Strings), param("to", Strings)}, Effects: Fails | IO, Result: Nulls,
			Doc: "Moves a file or a folder within one file system. It replaces a file at `to`, but no folder.",
		},
		FsRemove: {
			Name: "Fs.remove", Params: params{file}, Effects: Fails | IO, Result: Nulls,
			Doc: "Removes a file, a link or an empty folder.",
		},

		// Weak references
		WeakToStrong: {
			Owner: "WeakRef", Name: "weak_to_strong", Effects: Reads | IO | Volatile, Result: References | Nulls,
			Doc: "The target, or null once it has been reclaimed.",
		},

		// ConsoleBox
		NewConsole: {
			Name: "new ConsoleBox", Effects: Allocates, Result: Others,
			Doc: "Makes the box.",
		},
		ConsoleLog: {
			Owner: "ConsoleBox", Name: "log", Aliases: names{"println", "info", "debug"}, Params: shown,
			Effects: IO, Result: Nulls,
			Doc: "Writes `x` and a newline to standard output.",
		},
		ConsoleError: {
			Owner: "ConsoleBox", Name: "error", Aliases: names{"warn"}, Params: shown, Effects: IO, Result: Nulls,
			Doc: "Writes `x` and a newline to standard error, and carries on.",
		},
		ConsolePrint: {
			Owner: "ConsoleBox", Name: "print", Params: shown, Effects: IO, Result: Nulls,
			Doc: "Writes `x` to standard output, with no newline.",
		},
		ConsoleReadLine: {
			Owner: "ConsoleBox", Name: "readLine", Aliases: names{"input"}, Effects: Fails | IO, Result: Strings | Nulls,
			Doc: "The next line of standard input, without its ending; null at the end.",
		},
		ConsoleClear: {
			Owner: "ConsoleBox", Name: "clear", Result: Nulls,
			Doc: "Does nothing.",
		},

		// FileBox
		NewFile: {
			Name: "new FileBox", Params: params{optional(textOrNull("path"))}, Effects: Allocates, Result: Others,
			Doc: "With a path, the first read opens it for reading, or the first write for writing.",
		},
		FileOpen: {
			Owner: "FileBox", Name: "open", Params: params{textOrNull("path"), optional(textOrNull("mode"))},
			Effects: IO, Result: Ints,
			Doc: "Opens a file to read (`\"r\"`, the default), overwrite (`\"w\"`) or append to (`\"a\"`). Returns 1, or 0 on failure and for " +
				"a folder.",
		},
		FileError: {
			Owner: "FileBox", Name: "error", Effects: IO, Result: Strings,
			Doc: "Why the last attempt to open failed, or `\"\"`.",
		},
		FileClose: {
			Owner: "FileBox", Name: "close", Effects: Fails | IO, Result: Nulls,
			Doc: "Closes the file.",
		},
		FileExists: {
			Owner: "FileBox", Name: "exists", Effects: IO, Result: Bools,
			Doc: "Whether the path last given exists.",
		},
		FileRead: {
			Owner: "FileBox", Name: "read", Effects: Fails | IO, Result: Strings,
			Doc: "The rest of the file. It is an error if the file is not open, or cannot be opened or read.",
		},
		FileReadBytes: {
			Owner: "FileBox", Name: "readBytes", Effects: Fails | IO | Allocates, Result: Arrays, Flow: Lists, Makes: Ints,
			Doc: "The same, as an array of Integers from 0 to 255.",
		},
		FileWrite: {
			Owner: "FileBox", Name: "write", Params: params{textOrNull("x")}, Effects: Fails | IO, Result: Strings,
			Doc: "Writes `x` and returns `\"OK\"`. A failure is an error, and so is writing null.",
		},
		FileWriteBytes: {
			Owner: "FileBox", Name: "writeBytes", Params: params{param("bytes", Arrays)},
			Effects: Fails | Reads | IO, Result: Strings,
			Doc: "The same, for an array of Integers from 0 to 255.",
		},

		// PathBox
		NewPath: {
			Name: "new PathBox", Effects: Allocates, Result: Others,
			Doc: "Makes the box.",
		},
		PathJoin: {
			Owner: "PathBox", Name: "join", Params: params{text("a"), text("b")}, Result: Strings,
			Doc: "`a`, a `/` unless `a` ends in one, and `b`.",
		},
		PathIsAbs: {
			Owner: "PathBox", Name: "isAbs", Params: path, Result: Bools,
			Doc: "Whether the path starts with `/`.",
		},
		PathDirname: {
			Owner: "PathBox", Name: "dirname", Params: path, Result: Strings,
			Doc: "All but the last part: `/a` for `/a/b.c`, `\"\"` for `b`.",
		},
		PathBasename: {
			Owner: "PathBox", Name: "basename", Params: path, Result: Strings,
			Doc: "The last part: `b` for `/a/b/`.",
		},
		PathExtname: {
			Owner: "PathBox", Name: "extname", Params: path, Result: Strings,
			Doc: "The last extension: `.gz` for `a.tar.gz`, `\"\"` for `.rc`.",
		},
		PathNormalize: {
			Owner: "PathBox", Name: "normalize", Params: path, Result: Strings,
			Doc: "Folds `.`, `..` and `//`. A `..` at the start stays, and `.` gives `\"\"`.",
		},

		// Math
		MathSqrt: {
			Name: "Math.sqrt", Aliases: names{"sqrt"}, Params: params{x}, Result: Floats, Typed: typed{on(Floats).gives(Floats)},
			Doc: "The square root.",
		},
		MathSin: {
			Name: "Math.sin", Aliases: names{"sin"}, Params: params{x}, Result: Floats,
			Doc: "The sine of an angle in radians.",
		},
		MathCos: {
			Name: "Math.cos", Aliases: names{"cos"}, Params: params{x}, Result: Floats,
			Doc: "The cosine.",
		},
		MathTan: {
			Name: "Math.tan", Params: params{x}, Result: Floats,
			Doc: "The tangent.",
		},
		MathExp: {
			Name: "Math.exp", Params: params{x}, Result: Floats,
			Doc: "e to the power `x`.",
		},
		MathLog: {
			Name: "Math.log", Params: params{x}, Result: Floats,
			Doc: "The natural logarithm.",
		},
		MathLog10: {
			Name: "Math.log10", Params: params{x}, Result: Floats,
			Doc: "The logarithm to base 10.",
		},
		MathPow: {
			Name: "Math.pow", Params: params{x, y}, Result: Floats,
			Doc: "`x` to the power `y`.",
		},
		MathGetPi: {
			Name: "Math.getPi", Result: Floats,
			Doc: "π.",
		},
		MathGetE: {
			Name: "Math.getE", Result: Floats,
			Doc: "e.",
		},
		MathAbs: {
			Name: "Math.abs", Aliases: names{"abs"}, Params: params{x}, Result: Numbers, Flow: Promotes, Typed: typed{on(Ints).gives(Ints), on(Floats).gives(Floats)},
			Doc: "The absolute value, of the same type.",
		},
		MathMin: {
			Name: "Math.min", Aliases: names{"min"}, Params: params{x, y}, Result: Numbers, Flow: Promotes, Typed: alike,
			Doc: "The smaller; an Integer if both are.",
		},
		MathMax: {
			Name: "Math.max", Aliases: names{"max"}, Params: params{x, y}, Result: Numbers, Flow: Promotes, Typed: alike,
			Doc: "The larger; an Integer if both are.",
		},
		MathFloor: {
			Name: "Math.floor", Params: params{x}, Effects: Fails, Result: Ints,
			Doc: "Rounds down.",
		},
		MathCeil: {
			Name: "Math.ceil", Params: params{x}, Effects: Fails, Result: Ints,
			Doc: "Rounds up.",
		},
		MathRound: {
			Name: "Math.round", Params: params{x}, Effects: Fails, Result: Ints,
			Doc: "Rounds to the nearest; halves go away from zero.",
		},

		// MathBox
		NewMath: {
			Name: "new MathBox", Effects: Allocates, Result: Others,
			Doc: "Makes the box.",
		},
		MathBoxSqrt:  {Owner: "MathBox", Does: MathSqrt},
		MathBoxSin:   {Owner: "MathBox", Does: MathSin},
		MathBoxCos:   {Owner: "MathBox", Does: MathCos},
		MathBoxTan:   {Owner: "MathBox", Does: MathTan},
		MathBoxExp:   {Owner: "MathBox", Does: MathExp},
		MathBoxLog:   {Owner: "MathBox", Does: MathLog},
		MathBoxLog10: {Owner: "MathBox", Does: MathLog10},
		MathBoxPow:   {Owner: "MathBox", Does: MathPow},
		MathBoxGetPi: {Owner: "MathBox", Does: MathGetPi},
		MathBoxGetE:  {Owner: "MathBox", Does: MathGetE},
		MathBoxAbs:   {Owner: "MathBox", Does: MathAbs},
		MathBoxMin:   {Owner: "MathBox", Does: MathMin},
		MathBoxMax:   {Owner: "MathBox", Does: MathMax},
		MathBoxFloor: {Owner: "MathBox", Does: MathFloor},
		MathBoxCeil:  {Owner: "MathBox", Does: MathCeil},
		MathBoxRound: {Owner: "MathBox", Does: MathRound},

		// TimeBox
		NewTime: {
			Name: "new TimeBox", Effects: Allocates, Result: Others,
			Doc: "Makes the box.",
		},
		TimeNow: {
			Owner: "TimeBox", Name: "now", Effects: IO, Result: Ints,
			Doc: "Unix time in seconds.",
		},
		TimeSleep: {
			Owner: "TimeBox", Name: "sleep", Params: params{param("ms", Numbers)}, Effects: Fails | IO, Result: Nulls,
			Doc: "Writes out pending output, and waits for `ms` milliseconds.",
		},
		TimeFormat: {
			Name: "TimeBox.format", Params: params{param("seconds", Ints), param("pattern", Strings)}, Effects: Fails | IO, Result: Strings,
			Doc: "A Unix time in the years 0 to 9999, in local time. The pattern may hold `%Y`, `%m`, `%d`, `%H`, `%M`, `%S` and `%%`; any " +
				"other `%` is an error.",
		},
		TimeBoxFormat: {Owner: "TimeBox", Suffix: "-method", Does: TimeFormat},

		// TimerBox
		NewTimer: {
			Name: "new TimerBox", Effects: IO | Allocates, Result: Others,
			Doc: "Starts a timer.",
		},
		TimerNow: {
			Owner: "TimerBox", Name: "now", Aliases: names{"now_ms"}, Effects: IO, Result: Ints,
			Doc: "Unix time in milliseconds.",
		},
		TimerElapsed: {
			Owner: "TimerBox", Name: "elapsed", Effects: IO, Result: Ints,
			Doc: "Milliseconds since the start.",
		},
		TimerReset: {
			Owner: "TimerBox", Name: "reset", Effects: IO, Result: Nulls,
			Doc: "Starts again.",
		},

		// RandomBox
		NewRandom: {
			Name: "new RandomBox", Effects: IO | Allocates, Result: Others,
			Doc: "A generator with a fresh seed.",
		},
		RandomSeed: {
			Owner: "RandomBox", Name: "seed", Params: params{param("n", Ints)}, Effects: Writes, Result: Nulls,
			Doc: "Restarts the sequence from `n`.",
		},
		RandomFloat: {
			Owner: "RandomBox", Name: "random", Effects: Reads | Writes, Result: Floats,
			Doc: "At least 0, and less than 1.",
		},
		RandomBool: {
			Owner: "RandomBox", Name: "randBool", Effects: Reads | Writes, Result: Bools,
			Doc: "True or false.",
		},
		RandomInt: {
			Owner: "RandomBox", Name: "randInt", Params: params{param("low", Ints), param("high", Ints)},
			Effects: Fails | Reads | Writes, Result: Ints,
			Doc: "From `low` to `high`, both included.",
		},
		RandomChoice: {
			Owner: "RandomBox", Name: "choice", Params: params{param("items", Arrays)},
			Effects: Fails | Reads | Writes, Result: AnyKind,
			Doc: "One of the items; an error if there are none.",
		},

		// RegexBox
		NewRegex: {
			Name: "new RegexBox", Params: params{optional(text("pattern"))}, Effects: Fails | Allocates, Result: Others,
			Doc: "Without a pattern, call `compile` before anything else.",
		},
		RegexCompile: {
			Owner: "RegexBox", Name: "compile", Params: params{text("pattern")}, Effects: Fails | Writes, Result: Nulls,
			Doc: "Replaces the pattern.",
		},
		RegexIsMatch: {
			Owner: "RegexBox", Name: "isMatch", Params: params{text("s")}, Effects: Fails | Reads, Result: Bools,
			Doc: "Whether the pattern matches anywhere in `s`.",
		},
		RegexFind: {
			Owner: "RegexBox", Name: "find", Params: params{text("s")}, Effects: Fails | Reads, Result: Strings,
			Doc: "The first match, or `\"\"`.",
		},
		RegexFindAll: {
			Owner: "RegexBox", Name: "findAll", Params: params{text("s")},
			Effects: Fails | Reads | Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "Every match, without overlaps.",
		},
		RegexCaptures: {
			Owner: "RegexBox", Name: "captures", Params: params{text("s")},
			Effects: Fails | Reads | Allocates, Result: Arrays | Nulls, Flow: Lists, Makes: Strings | Nulls,
			Doc: "The first match and then its groups, with null for one that took no part; null if there is no match.",
		},
		RegexSplit: {
			Owner: "RegexBox", Name: "split", Params: params{text("s")},
			Effects: Fails | Reads | Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "The pieces of `s` between the matches, empty ones too.",
		},
		RegexReplaceAll: {
			Owner: "RegexBox", Name: "replaceAll", Params: params{text("s"), text("replacement")},
			Effects: Fails | Reads, Result: Strings,
			Doc: "`s` with every match replaced. In the replacement, `$1`, `${1}`, `$name` or `${name}` is a group, and `$$` is `$`. A " +
				"number ends with its digits, so `$1px` is group 1 and `px`. A group that doesn't exist is an error.",
		},

		// JsonDocBox
		NewJSONDoc: {
			Name: "new JsonDocBox", Effects: Allocates, Result: Others,
			Doc: "An empty document.",
		},
		JSONDocParse: {
			Owner: "JsonDocBox", Name: "parse", Params: params{text("json")}, Effects: Writes, Result: Nulls,
			Doc: "Reads a JSON text in UTF-8.",
		},
		JSONDocRoot: {
			Owner: "JsonDocBox", Name: "root", Effects: Reads, Result: Others | Nulls,
			Doc: "The JsonNodeBox at the top; null if the last `parse` failed.",
		},
		JSONDocError: {
			Owner: "JsonDocBox", Name: "error", Effects: Reads, Result: Strings,
			Doc: "Why the last `parse` failed, or `\"\"`.",
		},

		// JsonNodeBox
		JSONNodeKind: {
			Owner: "JsonNodeBox", Name: "kind", Result: Strings,
			Doc: "One of `null`, `bool`, `int`, `real`, `string`, `array` and `object`.",
		},
		JSONNodeGet: {
			Owner: "JsonNodeBox", Name: "get", Params: params{text("key")}, Effects: Fails, Result: Others | Nulls,
			Doc: "The member of an object; null if there is none.",
		},
		JSONNodeAt: {
			Owner: "JsonNodeBox", Name: "at", Params: params{i}, Effects: Fails, Result: Others | Nulls,
			Doc: "The item of an array; null if there is none.",
		},
		JSONNodeSize: {
			Owner: "JsonNodeBox", Name: "size", Effects: Fails, Result: Ints,
			Doc: "The number of items of an array, or of members of an object.",
		},
		JSONNodeKeys: {
			Owner: "JsonNodeBox", Name: "keys", Effects: Fails | Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "A new array of the names of an object's members, sorted by bytes.",
		},
		JSONNodeStr: {
			Owner: "JsonNodeBox", Name: "str", Effects: Fails, Result: Strings,
			Doc: "The value of a string.",
		},
		JSONNodeInt: {
			Owner: "JsonNodeBox", Name: "int", Effects: Fails, Result: Ints,
			Doc: "The value of a whole number, such as `10` or `1.0e1`, that an Integer can hold.",
		},
		JSONNodeFloat: {
			Owner: "JsonNodeBox", Name: "float", Effects: Fails, Result: Floats,
			Doc: "The nearest Float to any number within their range.",
		},
		JSONNodeBool: {
			Owner: "JsonNodeBox", Name: "bool", Effects: Fails, Result: Bools,
			Doc: "The value of `true` or `false`.",
		},

		// BufferBox
		NewBuffer: {
			Name: "new BufferBox", Effects: Allocates, Result: Others,
			Doc: "An empty buffer.",
		},
		BufferLength: {
			Owner: "BufferBox", Name: "length", Aliases: names{"size", "len"}, Effects: Reads, Result: Ints,
			Doc: "The number of bytes.",
		},
		BufferWriteU8:  writer("U8", Ints),
		BufferReadU8:   reader("U8", Ints),
		BufferWriteU16: writer("U16", Ints),
		BufferReadU16:  reader("U16", Ints),
		BufferWriteU32: writer("U32", Ints),
		BufferReadU32:  reader("U32", Ints),
		BufferWriteU64: writer("U64", Ints),
		BufferReadU64:  reader("U64", Ints),
		BufferWriteF32: writer("F32", Numbers),
		BufferReadF32:  reader("F32", Floats),
		BufferWriteF64: writer("F64", Numbers),
		BufferReadF64:  reader("F64", Floats),

		// For the passes
		ArrayLiteral: {
			Name: "array", Hidden: true, Params: params{optional(v)}, Variadic: true,
			Effects: Allocates, Result: Arrays, Flow: Collects,
			Doc: "An array of the operands.",
		},
		MapLiteral: {
			Name: "map", Hidden: true, Params: params{optional(v)}, Variadic: true,
			Effects: Allocates, Result: Maps, Flow: CollectsPairs,
			Doc: "A map of the keys, which are Strings, and the values that alternate in the operands.",
		},
		Args: {
			Name: "args", Hidden: true, Effects: Fails | IO | Allocates, Result: Arrays, Flow: Lists, Makes: Strings,
			Doc: "The program's arguments.",
		},
		Weak: {
			Name: "weak", Hidden: true, Params: params{v}, Effects: Fails | Allocates, Result: Others,
			Doc: "A weak reference to `v`.",
		},
		Future: {
			Name: "future", Hidden: true, Params: params{v}, Effects: Allocates, Result: Others,
			Doc: "A finished future that holds `v`.",
		},
		Await: {
			Name: "await", Hidden: true, Params: params{v}, Effects: Fails, Result: AnyKind,
			Doc: "The value of a future.",
		},
		Failed: {
			Name: "failed", Hidden: true, Params: params{v}, Result: Bools, Typed: typed{on(AnyKind).gives(Bools)},
			Doc: "Whether `v` is the failure of a protected call.",
		},
		FailureMessage: {
			Name: "failure-message", Hidden: true, Params: params{v}, Result: Strings | Classed, Flow: Catches, Makes: Strings,
			Doc: "What a `catch` binds for a failure: its text, or the instance or enum value that was given to `panic`.",
		},
		Rethrow: {
			Name: "rethrow", Hidden: true, Params: params{v}, Effects: Fails, Result: AnyKind,
			Doc: "Raises a failure again, with the trace so far; returns any other value.",
		},
		FailOnType: {
			Name: "fail-on-type", Hidden: true, Params: params{param("message", Strings), v}, Effects: Fails,
			Doc: "Raises an error: the message, followed by the name of the type of `v`.",
		},
		Keep: {
			Name: "keep", Hidden: true, Params: params{v}, Effects: IO, Result: Nulls,
			Doc: "Keeps the target of a weak reference alive up to this point.",
		},
		RangeBound: {
			Name: "range-bound", Hidden: true, Params: params{param("bound", Ints)},
			Result: Ints, Flow: Identity, Typed: typed{on(Ints).gives(Ints)},
			Doc: "A bound of a `for` loop, which must be an Integer.",
		},
		ConcatPrefix: {
			Name: "concat-prefix", Hidden: true, Params: params{param("a", Strings), param("b", Strings), param("n", Ints)}, Result: Strings,
			Doc: "`(a + b).substring(0, n)`, without writing the rest.",
		},
		PushAmong: {
			Name: "push-among", Hidden: true, Params: params{param("array", Arrays), param("n", Ints), v},
			Effects: Reads | Writes, Result: Nulls, Flow: StoresLast,
			Doc: "`array.push(v)`, as the first of about `n` pushes.",
		},
		SpareArray: {
			Name: "spare-array", Hidden: true, Params: params{param("number", Ints)}, Effects: Allocates, Result: Arrays,
			Doc: "An empty array, which `recycle` may have been given under the same number.",
		},
		SpareMap: {
			Name: "spare-map", Hidden: true, Params: params{param("number", Ints)}, Effects: Allocates, Result: Maps,
			Doc: "An empty map, which `recycle` may have been given under the same number.",
		},
		Recycle: {
			Name: "recycle", Hidden: true, Params: params{param("dead", Arrays|Maps), param("number", Ints)}, Effects: Reads | Writes, Result: Nulls,
			Doc: "Empties an array or a map that nothing will use again, and keeps it for reuse.",
		},
	}
}

// GivesWay reports whether a built-in function or namespace is hidden by a declaration
// of its name in any file of the program, imported or not. These are names that
// programs often declare themselves.
func GivesWay(name string) bool {
	switch name {
	case "assert", "assertEqual", "inspect", "fromCodePoint", "min", "max", "abs", "sqrt", "sin", "cos", "Fs", "Json":
		return true
	}
	return false
}

func writer(format string, accepts Kinds) Builtin {
	return Builtin{
		Owner: "BufferBox", Name: "write" + format, Params: []Param{param("v", accepts)}, Effects: Fails | Reads | Writes, Result: Ints,
		Doc: "Appends `v`, and returns the new length.",
	}
}

func reader(format string, result Kinds) Builtin {
	return Builtin{
		Owner: "BufferBox", Name: "read" + format, Params: []Param{param("offset", Ints)}, Effects: Fails | Reads, Result: result,
		Doc: "The number at `offset`.",
	}
}

func on(takes ...Kinds) Signature { return Signature{Takes: takes} }

func (s Signature) gives(result Kinds) Signature { return Signature{s.Takes, result} }
