package xpath

import (
	"math"
	"strconv"
	"strings"
)

// parseNumber takes only a decimal without an exponent or a plus sign.
func parseNumber(s string) float64 {
	s = strings.TrimLeft(s, spaces)
	digits := strings.TrimPrefix(s, "-")
	size := numberSize(digits)
	if size == 0 || strings.TrimLeft(digits[size:], spaces) != "" {
		return math.NaN()
	}
	x, _ := strconv.ParseFloat(s[:len(s)-len(digits)+size], 64) // too many digits give an infinity
	return x
}

func formatNumber(x float64) string {
	switch {
	case x == 0:
		return "0" // also for -0
	case math.IsInf(x, 1):
		return "Infinity"
	case math.IsInf(x, -1):
		return "-Infinity"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func numberOf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// round takes a half upwards, and keeps the sign of what becomes zero.
func round(x float64) float64 {
	whole := math.Floor(x)
	if x-whole >= 0.5 {
		whole++
	}
	return math.Copysign(whole, x)
}

func (op operator) calculate(a, b float64) float64 {
	switch op {
	case opAdd:
		return a + b
	case opSubtract:
		return a - b
	case opMultiply:
		return a * b
	case opDivide:
		return a / b
	}
	// math.Mod is slow, and most operands are positions.
	if a > 0 && b > 0 && max(a, b) < all && a == math.Trunc(a) && b == math.Trunc(b) {
		return float64(int32(a) % int32(b))
	}
	return math.Mod(a, b)
}
