package rendertest

import (
	"math"
	"testing"
)

// Must returns value, or panics if err is not nil.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ExpectNear fails the test unless actual is within tolerance of expected. NaN is never near.
func ExpectNear(tb testing.TB, description string, actual, expected, tolerance float64) {
	tb.Helper()
	if !(math.Abs(actual-expected) <= tolerance) {
		tb.Errorf("%s is %.5g, expected %.5g within %g", description, actual, expected, tolerance)
	}
}
