// Command generate writes the blue noise threshold map, which is too slow to compute during a request.
package main

import (
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
)

const (
	side      = 128
	cellCount = side * side
	// The standard deviation of the Gaussian filter, and the radius at which it is truncated, in cells.
	filterSigma  = 1.5
	filterRadius = 8
	// energyScale converts filter weights to integers, so that the result is the same on every machine.
	energyScale = 1 << 24
)

func main() {
	if err := os.WriteFile("blue_noise.bin", generateBlueNoise(), 0o644); err != nil {
		log.Fatal(err)
	}
}

// binaryPattern is a set of dots on a torus, with their filtered density at each cell.
type binaryPattern struct {
	hasDot [cellCount]bool
	energy [cellCount]int
}

func (p *binaryPattern) setCell(cell int, hasDot bool) {
	p.hasDot[cell] = hasDot
	for dy := -filterRadius; dy <= filterRadius; dy++ {
		for dx := -filterRadius; dx <= filterRadius; dx++ {
			weight := int(math.Exp(-float64(dx*dx+dy*dy)/(2*filterSigma*filterSigma)) * energyScale)
			if !hasDot {
				weight = -weight
			}
			x, y := (cell+dx+side)%side, (cell/side+dy+side)%side
			p.energy[y*side+x] += weight
		}
	}
}

// removeTightestCluster removes the dot with the highest energy, and returns its cell.
func (p *binaryPattern) removeTightestCluster(order []int) int {
	cell := p.findExtremum(order, true, 1)
	p.setCell(cell, false)
	return cell
}

// fillLargestVoid adds a dot at the empty cell with the lowest energy, and returns that cell.
func (p *binaryPattern) fillLargestVoid(order []int) int {
	cell := p.findExtremum(order, false, -1)
	p.setCell(cell, true)
	return cell
}

// findExtremum returns the cell that maximizes sign * energy among those whose state is hasDot. In a tie it returns the
// first in order, which is shuffled so that the sparsest dots do not form rows.
func (p *binaryPattern) findExtremum(order []int, hasDot bool, sign int) int {
	best := order[slices.IndexFunc(order, func(cell int) bool { return p.hasDot[cell] == hasDot })]
	for _, cell := range order {
		if p.hasDot[cell] == hasDot && sign*p.energy[cell] > sign*p.energy[best] {
			best = cell
		}
	}
	return best
}

// generateBlueNoise returns each cell's rank, scaled to a byte. It uses Ulichney's void-and-cluster method (1993).
func generateBlueNoise() []byte {
	const initialDotCount = cellCount / 10
	order := rand.New(rand.NewPCG(1807, 1)).Perm(cellCount)
	var pattern binaryPattern
	for _, cell := range order[:initialDotCount] {
		pattern.setCell(cell, true)
	}
	for {
		removed := pattern.removeTightestCluster(order)
		if pattern.fillLargestVoid(order) == removed {
			break
		}
	}

	thresholds := make([]byte, cellCount)
	sparsePattern := pattern
	for rank := initialDotCount - 1; rank >= 0; rank-- {
		thresholds[sparsePattern.removeTightestCluster(order)] = byte(rank * 256 / cellCount)
	}
	for rank := initialDotCount; rank < cellCount; rank++ {
		thresholds[pattern.fillLargestVoid(order)] = byte(rank * 256 / cellCount)
	}
	return thresholds
}
