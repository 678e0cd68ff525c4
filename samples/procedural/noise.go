package procedural

import "math"

// Hash maps a pair of integers to a uniformly distributed value in [0, 1).
func Hash(x, y int) float64 {
	const mixMultiplier = 0xd6e8feb86659fd93
	hash := uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f + 1
	hash = (hash ^ hash>>32) * mixMultiplier
	hash = (hash ^ hash>>32) * mixMultiplier
	return float64(int64(hash>>11)) / (1 << 53)
}

// Noise returns value noise in [-1, 1] on a lattice with unit spacing.
func Noise(x, y float64) float64 {
	return PeriodicNoise(x, y, 1<<16)
}

// PeriodicNoise is [Noise] that repeats on both axes with period, which must be a power of two.
func PeriodicNoise(x, y float64, period int) float64 {
	mask := period - 1
	floorX, floorY := math.Floor(x), math.Floor(y)
	x0, y0 := int(floorX)&mask, int(floorY)&mask
	x1, y1 := (x0+1)&mask, (y0+1)&mask

	u, v := x-floorX, y-floorY
	u = u * u * (3 - 2*u)
	v = v * v * (3 - 2*v)

	top := Lerp(Hash(x0, y0), Hash(x1, y0), u)
	bottom := Lerp(Hash(x0, y1), Hash(x1, y1), u)
	return 2*Lerp(top, bottom, v) - 1
}

// FBM returns fractional Brownian motion in [-1, 1]: a sum of octaves of [Noise].
func FBM(x, y float64, octaves int) float64 {
	// Each octave is rotated and offset, so that the lattices do not align.
	const (
		cos, sin         = 0.8, 0.6
		offsetX, offsetY = 17.3, 5.1
	)
	sum, amplitude := 0.0, 0.5
	for range octaves {
		x, y = cos*x-sin*y+offsetX, sin*x+cos*y+offsetY
		sum += amplitude * Noise(x, y)
		x *= 2
		y *= 2
		amplitude /= 2
	}
	return sum
}

// Random is a counter-based pseudorandom number generator.
type Random struct {
	Seed    int
	counter int
}

// Uniform returns the next number, uniformly distributed between low and high.
func (r *Random) Uniform(low, high float64) float64 {
	r.counter++
	return Lerp(low, high, Hash(r.Seed, r.counter))
}
