package rt

// A loop that ends in an error pushes fewer items than it announced. So an array reserves
// room for no more than maxReserve items, nor for more than maxReserveFactor times what it holds.
const (
	maxReserve       = 1 << 20
	maxReserveFactor = 256
)

// PushAmong appends v, as the first of about n items. If the array must grow, it makes room
// for them all, which spares the copies of doubling again and again.
func (a *Array) PushAmong(n int64, v Value) {
	length := a.Len()
	capacity := length + min(n, maxReserve, maxReserveFactor*max(length, 4))
	switch {
	case capacity <= max(2*length, 4) || capacity > MaxArrayLength || length < int64(a.wordCap+a.valCap):
	case a.wordCount > 0 && v.p == a.tag || length == 0 && !v.tagged():
		a.setWords(withCapacity(a.words(), int(capacity)), v.p)
	case a.wordCount == 0 && v.tagged():
		old := a.vals()
		a.setVals(withCapacity(old, int(capacity)))
		vacate(old)
	}
	a.Push(v)
}
