package rt

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPushAmongReservesWithinBounds(t *testing.T) {
	for _, item := range []Value{Int(7), String("seven")} {
		for n, capacity := range map[int64]uint32{math.MinInt64: 4, 0: 4, 100: 100, math.MaxInt64: 4 * maxReserveFactor} {
			var a Array
			a.PushAmong(n, item)
			assert.Equal(t, capacity, a.wordCap+a.valCap, "among %d", n)
			assert.Equal(t, []any{int64(1), item}, []any{a.Len(), a.Get(0)})
		}
	}
}

func TestPushAmongKeepsItemsOfAnotherKind(t *testing.T) {
	for _, items := range [][]Value{{Int(1), Float(2)}, {Int(1), Null()}, {String("a"), Int(2)}, {Int(1), Int(2)}} {
		a := NewArray(items[0])
		for a.TryPush(items[0]) {
		}
		a.PushAmong(100, items[1])
		assert.Equal(t, items, []Value{a.Get(0), a.Get(a.Len() - 1)})
	}
}
