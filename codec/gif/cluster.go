package gif

import (
	"cmp"
	"slices"
)

// refinementCount is the number of iterations of Lloyd's algorithm. Further ones gain little.
const refinementCount = 2

type weightedColor struct {
	color  rgb
	weight int64
}

// moments holds the weighted sums of a set of colors and of their squares.
type moments struct {
	weight        int64
	sums, squares [3]int64
}

func (m *moments) add(point weightedColor) {
	m.weight += point.weight
	for channel, value := range point.color {
		m.sums[channel] += point.weight * int64(value)
		m.squares[channel] += point.weight * int64(value*value)
	}
}

func (m *moments) getMean() (mean rgb) {
	for channel, sum := range m.sums {
		mean[channel] = int32((sum + m.weight/2) / m.weight)
	}
	return mean
}

// cluster is a set of colors that is not empty.
type cluster struct {
	moments
	points       []weightedColor
	squaredError int64 // along axis
	axis         int   // the channel with the largest variance
}

func newCluster(points []weightedColor) cluster {
	c := cluster{points: points}
	for _, point := range points {
		c.add(point)
	}
	for channel, sum := range c.sums {
		if squaredError := c.squares[channel] - sum*sum/c.weight; squaredError > c.squaredError {
			c.squaredError, c.axis = squaredError, channel
		}
	}
	return c
}

// split divides c at its mean. c.squaredError must be positive.
func (c cluster) split() (low, high cluster) {
	lowCount := 0
	for i, point := range c.points {
		if int64(point.color[c.axis])*c.weight <= c.sums[c.axis] {
			c.points[i], c.points[lowCount] = c.points[lowCount], point
			lowCount++
		}
	}
	return newCluster(c.points[:lowCount]), newCluster(c.points[lowCount:])
}

// clusterColors returns at most maxCount colors that approximate points, which it reorders. It repeatedly splits the
// cluster with the largest error, a variant of Heckbert's median cut (1982), and then refines the means.
func clusterColors(points []weightedColor, maxCount int) palette {
	if len(points) == 0 {
		return nil
	}
	clusters := []cluster{newCluster(points)}
	for len(clusters) < maxCount {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.squaredError, a.squaredError) })
		if clusters[0].squaredError == 0 {
			break
		}
		low, high := clusters[0].split()
		clusters[0] = low
		clusters = append(clusters, high)
	}

	colors := make(palette, len(clusters))
	for index := range clusters {
		colors[index] = clusters[index].getMean()
	}
	for range refinementCount {
		colors.moveToMeans(points)
	}
	return colors
}

// moveToMeans replaces each color by the mean of the points that are nearest to it.
func (p palette) moveToMeans(points []weightedColor) {
	members := make([]moments, len(p))
	for _, point := range points {
		members[p.findNearest(point.color)].add(point)
	}
	for index := range members {
		if members[index].weight > 0 {
			p[index] = members[index].getMean()
		}
	}
}
