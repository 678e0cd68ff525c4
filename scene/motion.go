package scene

import (
	"math"
	"slices"
)

// Interval is a range of times in seconds. The zero value is empty.
type Interval struct {
	Start, End float64
}

// Duration returns the length of the interval in seconds.
func (i Interval) Duration() float64 {
	return i.End - i.Start
}

func (i Interval) union(other Interval) Interval {
	switch {
	case other.Duration() <= 0:
		return i
	case i.Duration() <= 0:
		return other
	}
	return Interval{Start: min(i.Start, other.Start), End: max(i.End, other.End)}
}

// ChooseDefaultClips returns the first clip that is not constant, followed by each later one that animates none of the
// nodes of those before it, as when an exporter writes one clip per object. If all clips are constant, it returns the
// first, which may hold a pose.
func (m *Model) ChooseDefaultClips() []int {
	var chosen []int
	isAnimated := map[int]bool{}
	for index := range m.Clips {
		channels := m.Clips[index].Channels
		overlaps := slices.ContainsFunc(channels, func(channel Channel) bool { return isAnimated[channel.Node] })
		varies := slices.ContainsFunc(channels, Channel.varies) || m.Clips[index].getPointerInterval().Duration() > 0
		if overlaps || !varies {
			continue
		}
		chosen = append(chosen, index)
		for _, channel := range channels {
			isAnimated[channel.Node] = true
		}
	}
	if len(chosen) == 0 && len(m.Clips) > 0 {
		return []int{0}
	}
	return chosen
}

// varies reports whether the value of the channel changes by more than the rounding error of an exporter.
func (c Channel) varies() bool {
	const tolerance = 1e-5
	if len(c.Times) < 2 {
		return false
	}
	width, elementsPerKey := c.Width(), 1
	if c.Interpolation == CubicSpline {
		elementsPerKey = 3
	}
	firstValue := chunkAt(c.Values, elementsPerKey/2, width)
	var magnitude float64
	for _, component := range firstValue {
		magnitude = max(magnitude, math.Abs(float64(component)))
	}

	for i, component := range c.Values {
		expected := firstValue[i%width]
		if isTangent := i/width%elementsPerKey != elementsPerKey/2; isTangent {
			expected = 0
		}
		if math.Abs(float64(component-expected)) > tolerance*magnitude {
			return true
		}
	}
	return false
}

// MotionInterval returns the times from the first keyframe to the end of the clips and paths that move a drawn object
// or a light. If includesCameras is set, a clip that moves a camera of the model also counts.
func (l *Layout) MotionInterval(includesCameras bool) Interval {
	var interval Interval
	for index := range l.Placements {
		placement := &l.Placements[index]
		interval = interval.union(placement.getPathInterval())
		if placement.Clip == None {
			continue
		}

		isRelevant := l.findRelevantNodes(index, includesCameras)
		for _, clip := range placement.listClips() {
			start := clip.Duration
			for _, channel := range clip.Channels {
				if isRelevant[channel.Node] && channel.varies() {
					start = min(start, max(float64(channel.Times[0]), 0))
				}
			}
			interval = interval.union(Interval{Start: start, End: clip.Duration}).union(clip.getPointerInterval())
		}
	}
	return interval
}

// findRelevantNodes reports for each node of a placement whether its animation can change the image.
func (l *Layout) findRelevantNodes(placement int, includesCameras bool) []bool {
	model := l.Placements[placement].Model
	isRelevant := make([]bool, len(model.Nodes))
	isSkinUsed := map[int]bool{None: true}
	for _, object := range l.Objects {
		if object.Placement != placement {
			continue
		}
		isRelevant[object.Node] = true
		if skin := model.Nodes[object.Node].Skin; !isSkinUsed[skin] {
			isSkinUsed[skin] = true
			for _, joint := range model.Skins[skin].Joints {
				isRelevant[joint] = true
			}
		}
	}

	for _, index := range slices.Backward(model.WalkNodes(model.Roots())) {
		node := &model.Nodes[index]
		isRelevant[index] = isRelevant[index] || node.Light != None || (includesCameras && node.Camera != None) ||
			slices.ContainsFunc(node.Children, func(child int) bool { return isRelevant[child] })
	}
	return isRelevant
}
