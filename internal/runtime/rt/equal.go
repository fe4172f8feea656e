package rt

// Equal reports whether a == b. It never fails and runs no user code.
func Equal(a, b Value) bool {
	ka, kb := a.Kind(), b.Kind()
	if ka != kb {
		switch {
		case ka == KindNull:
			return EqualsNull(b)
		case kb == KindNull:
			return EqualsNull(a)
		case ka == KindInt && kb == KindFloat:
			return sameNumber(a.Int(), b.Float())
		case ka == KindFloat && kb == KindInt:
			return sameNumber(b.Int(), a.Float())
		}
		return false
	}
	switch ka {
	case KindString:
		return a.Str() == b.Str()
	case KindFloat:
		return a.Float() == b.Float()
	case KindVariant:
		return equalVariants(a, b)
	case KindOther:
		if a.IsBox(WeakBox) && b.IsBox(WeakBox) {
			return *Unwrap[weakRef](a) == *Unwrap[weakRef](b)
		}
	}
	return a == b
}

// EqualsNull reports whether v == null: v is null, or a dead weak reference.
func EqualsNull(v Value) bool {
	return v.p == nil || v.n == otherBits|uint64(WeakBox) && isDead(v)
}

// equalVariants keeps its own stack, as a list made of enum values may be
// millions deep. It cannot loop: a payload is older than the value it is in.
func equalVariants(a, b Value) bool {
	pending := append(make([][2]Value, 0, 8), [2]Value{a, b})
	for len(pending) > 0 {
		a, b = pending[len(pending)-1][0], pending[len(pending)-1][1]
		pending = pending[:len(pending)-1]
		if a.Kind() != KindVariant || b.Kind() != KindVariant {
			if !Equal(a, b) {
				return false
			}
			continue
		}
		if a.Tag() != b.Tag() {
			return false
		}
		for i := range a.payloadSize() {
			pending = append(pending, [2]Value{*a.Slot(i), *b.Slot(i)})
		}
	}
	return true
}
