package shrink

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextUnwrapsAndSimplifies(t *testing.T) {
	const text = `first("{")
if a { // }
  second()
} else {
  loop(b) {
    x = 12 + bad(y, [z]) * 34
  }
}
`
	got := Text(text, func(text string) bool {
		return strings.Contains(text, "bad(") && balanced(strings.Split(text, "\n"))
	})
	assert.Equal(t, "bad()\n", got)
}

func TestEverySimplerLineIsShorter(t *testing.T) {
	random, marks := rand.New(rand.NewPCG(1, 2)), []rune("ab1é (){}\"\\/,\t")
	for range 2000 {
		line := make([]rune, random.IntN(12))
		for i := range line {
			line[i] = marks[random.IntN(len(marks))]
		}
		for _, form := range simpler(string(line) + "\n") {
			require.LessOrEqual(t, len(form), len(string(line)), "%q", string(line))
			require.True(t, strings.HasSuffix(form, "\n"), "%q", string(line))
		}
	}
}
