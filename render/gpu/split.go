package gpu

import (
	"image"
	"strings"
	"time"
)

// With Caps.SynchronousDispatch, the first part of a dispatch is a probe of bounded cost. Each further part is sized by
// the duration of the previous one, within limits because invocations differ in cost.
const (
	probeCost     = 1 << 14
	minPartCost   = 1 << 10
	maxPartCost   = 1 << 20
	maxPartGrowth = 16
)

// costKey is the key of WithCost. It is not a valid GLSL name.
const costKey = "#cost"

// WithCost returns the bindings that declare each invocation of a dispatch to take about as long as shading cost
// pixels. The default is 1. It only affects how the dispatch is split into slices.
func WithCost(cost int) Bindings { return Bindings{costKey: max(cost, 1)} }

// splitDispatch calls issue with rectangles that partition a grid of work groups, and yields before each. groupCost is
// the cost of one work group. Work groups execute in no defined order, so splitting changes no result.
func (c *Context) splitDispatch(groups image.Point, groupCost int, issue func(part image.Rectangle)) {
	e := c.execution
	if e == nil {
		issue(image.Rectangle{Max: groups})
		return
	}

	partCost := probeCost
	for first := 0; first < groups.X*groups.Y; {
		c.Yield()
		if !c.Caps.SynchronousDispatch {
			partCost = e.costBudget / 2
		}
		part := selectPart(groups, first, max(partCost/groupCost, 1))
		groupCount := part.Dx() * part.Dy()
		first += groupCount

		start := time.Now()
		issue(part)
		if c.Caps.SynchronousDispatch {
			scale := float64(c.Caps.SliceDuration/2) / float64(time.Since(start)+1)
			affordableCost := scale * float64(groupCount*groupCost)
			partCost = int(min(max(affordableCost, minPartCost), float64(maxPartGrowth*partCost), maxPartCost))
		} else {
			e.sliceCost += groupCount * groupCost
		}
	}
}

// selectPart returns the largest rectangle of at most maxCount consecutive work groups that starts at the row-major
// index first.
func selectPart(groups image.Point, first, maxCount int) image.Rectangle {
	x, y := first%groups.X, first/groups.X
	if x == 0 && maxCount >= groups.X {
		return image.Rect(0, y, groups.X, min(y+maxCount/groups.X, groups.Y))
	}
	return image.Rect(x, y, min(x+maxCount, groups.X), y+1)
}

// The uniforms that locate a part in its dispatch. GLSL has no base work group, so relocateBuiltIns emulates one.
const (
	partOriginUniform   = "dispatchPartOrigin" // the part's first work group, and its first invocation
	dispatchSizeUniform = "dispatchGroupCounts"
)

var builtInReplacer = strings.NewReplacer(
	"gl_WorkGroupID", "(gl_WorkGroupID + uvec3("+partOriginUniform+".xy, 0))",
	"gl_GlobalInvocationID", "(gl_GlobalInvocationID + uvec3("+partOriginUniform+".zw, 0))",
	"gl_NumWorkGroups", "uvec3("+dispatchSizeUniform+", 1)",
)

// relocateBuiltIns rewrites source so that each part sees the IDs and the size of the whole dispatch.
func relocateBuiltIns(source string) string {
	const declarations = "uniform ivec4 " + partOriginUniform + ";\nuniform ivec2 " + dispatchSizeUniform + ";\n"
	return declarations + builtInReplacer.Replace(source)
}

// dispatchPart is a rectangle of the work groups of a dispatch.
type dispatchPart struct {
	rect        image.Rectangle
	groupCounts image.Point // of the whole dispatch
}

// findValue returns the value of a uniform that relocateBuiltIns declares, or nil for any other name.
func (part dispatchPart) findValue(name string, groupSize image.Point) any {
	switch origin := part.rect.Min; name {
	case partOriginUniform:
		return [4]int{origin.X, origin.Y, origin.X * groupSize.X, origin.Y * groupSize.Y}
	case dispatchSizeUniform:
		return part.groupCounts
	default:
		return nil
	}
}
