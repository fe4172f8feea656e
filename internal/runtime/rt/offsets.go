package rt

import "unsafe"

// The places of the fields that compiled code reads and writes. Each field of lir has such
// constants, which generated Go source finds by the field's name.
const (
	ValueRefOffset     = unsafe.Offsetof(Value{}.p)
	ValueRefStride     = unsafe.Sizeof(Value{})
	ValuePayloadOffset = unsafe.Offsetof(Value{}.n)
	ValuePayloadStride = unsafe.Sizeof(Value{})
	UnboxedOffset      = 0
	UnboxedStride      = unsafe.Sizeof(int64(0))

	ArrayItemsOffset           = unsafe.Offsetof(Array{}.items)
	ArrayTagOffset             = unsafe.Offsetof(Array{}.tag)
	ArrayUnboxedCountOffset    = unsafe.Offsetof(Array{}.wordCount)
	ArrayUnboxedCapacityOffset = unsafe.Offsetof(Array{}.wordCap)
	ArrayBoxedCountOffset      = unsafe.Offsetof(Array{}.valCount)
	ArrayBoxedCapacityOffset   = unsafe.Offsetof(Array{}.valCap)

	MapKeysOffset     = unsafe.Offsetof(Map{}.keys)
	MapValuesOffset   = unsafe.Offsetof(Map{}.items)
	MapCapacityOffset = unsafe.Offsetof(Map{}.capacity)

	KeysMultiplierOffset  = unsafe.Offsetof(keyTable{}.multiplier)
	KeysShiftOffset       = unsafe.Offsetof(keyTable{}.shift)
	KeysBucketsOffset     = unsafe.Offsetof(keyTable{}.buckets)
	KeysCountOffset       = unsafe.Offsetof(keyTable{}.count)
	KeysStoredOffset      = unsafe.Offsetof(keyTable{}.stored)
	KeysDenseOffset       = unsafe.Offsetof(keyTable{}.dense)
	KeysDenseLengthOffset = unsafe.Offsetof(keyTable{}.denseLength)
	KeysNextOffset        = unsafe.Offsetof(keyTable{}.next)
	KeysHadIntegerOffset  = unsafe.Offsetof(keyTable{}.hadInteger)
	KeysSeedOffset        = unsafe.Offsetof(keyTable{}.seed)
	KeysLastWordOffset    = unsafe.Offsetof(keyTable{}.lastWord)

	SuccessorOffset = 0
	SuccessorStride = unsafe.Sizeof(&noKeys)

	RunSpareArrayOffset = unsafe.Offsetof(Runtime{}.spares) + unsafe.Offsetof(spares{}.arrays)
	RunSpareArrayStride = unsafe.Sizeof(&Array{})
	RunSpareMapOffset   = unsafe.Offsetof(Runtime{}.spares) + unsafe.Offsetof(spares{}.maps)
	RunSpareMapStride   = unsafe.Sizeof(&Map{})
	RunUsedLengthOffset = unsafe.Offsetof(Runtime{}.cuts) + unsafe.Offsetof(cuts{}.usedLength)

	BucketWordOffset     = unsafe.Offsetof(bucket{}.word)
	BucketPositionOffset = unsafe.Offsetof(bucket{}.at)
	BucketReachOffset    = unsafe.Offsetof(bucket{}.reach)

	BucketWordStride     = unsafe.Sizeof(bucket{})
	BucketPositionStride = BucketWordStride
	BucketReachStride    = BucketWordStride
)

// Lengths returns how many buckets and stored keys there are in the keys of a map, for an
// evaluator of compiled code to check bounds.
func Lengths(keys unsafe.Pointer) (buckets, stored int) {
	t := (*keyTable)(keys)
	return len(t.buckets), len(t.stored)
}
