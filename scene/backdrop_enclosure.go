package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Ratios of the shorter horizontal side of a shell to the longest side of its content.
const (
	minSkyRatio    = 3
	minSkyBoxRatio = 10 // higher, because a box may also be a room
	maxRoomRatio   = 50
)

// findEnclosure returns the members that form a sky around all others, or nil.
func (a *subjectAnalysis) findEnclosure() []int {
	_, solids := partition(a.members, a.isHorizontalSlab)
	var maxDiagonal float64
	for _, draw := range solids {
		maxDiagonal = max(maxDiagonal, a.bounds[draw].Diagonal())
	}

	// The shell may consist of several draws of similar size, such as the faces of a box or layers of clouds.
	isLarge := func(draw int) bool { return a.bounds[draw].Diagonal() >= maxDiagonal/2 }
	_, smallSolids := partition(solids, isLarge)
	if len(smallSolids) == 0 {
		return nil
	}
	cluster, _ := a.splitOutliers(smallSolids)
	content := a.computeUnion(cluster)
	shell, _ := partition(a.members, func(draw int) bool {
		isBelow := a.isHorizontalSlab(draw) && a.bounds[draw].Max.Y() < content.Max.Y()
		return isLarge(draw) && !isBelow
	})
	if !a.isSky(shell, content) {
		return nil
	}
	return shell
}

// isSky reports whether shell surrounds content, is made to be seen from the inside, and is not a room.
func (a *subjectAnalysis) isSky(shell []int, content Box) bool {
	bounds, center, contentSize := a.computeUnion(shell), content.Center(), content.longestSide()
	ratio := bounds.shorterHorizontalSide() / contentSize
	if contentSize == 0 || ratio < minSkyRatio || !bounds.contains(Box{Min: center, Max: center}) {
		return false
	}

	const rayElevation = 10 // above the rim of a dome
	isInShell := newMembershipTest(shell)
	hasWalls := true
	for _, angles := range [][2]float64{{0, 90}, {10, rayElevation}, {130, rayElevation}, {250, rayElevation}} {
		hit, isHit := a.pose.Raycast(center, OrbitDirection(angles[0], angles[1]), isInShell)
		if !isHit || hit.Distance < contentSize/2 || !a.isInteriorSurface(hit) {
			return false
		}
		slope := math.Abs(hit.Normal.Y())
		hasWalls = hasWalls && (slope < 1e-3 || slope > 1-1e-6 || angles[1] == 90)
	}
	if ratio >= maxRoomRatio {
		return true
	}
	if hasWalls {
		isOnFloor := content.Min.Y()-bounds.Min.Y() < bounds.Size().Y()/4
		return ratio >= minSkyBoxRatio && !isOnFloor
	}
	floor, hasFloor := a.pose.Raycast(center, mgl64.Vec3{0, -1, 0}, isInShell)
	return !hasFloor || floor.Distance > content.Size().Y()
}

// isInteriorSurface reports whether a surface that a ray hits from the inside is made to be seen from there. The back
// of a lit surface is not: it belongs to an ordinary model that contains a small part.
func (a *subjectAnalysis) isInteriorSurface(hit Hit) bool {
	material := a.layout.DrawMaterial(hit.Draw)
	isSelfLit := material.Unlit || material.Emissive != mgl32.Vec3{}
	return hit.IsFrontFace || (material.DoubleSided && isSelfLit)
}
