package scene

import (
	"maps"
	"slices"
)

// sequenceGap, in seconds, follows each clip of a sequence, so that a clip of duration 0 also has its own time.
const sequenceGap = 1

// ListSequenceIntervals returns the time at which each clip of a placement with IsSequence plays.
func (p *Placement) ListSequenceIntervals() []Interval {
	var intervals []Interval
	start := 0.0
	for _, clip := range p.listClips() {
		intervals = append(intervals, Interval{Start: start, End: start + clip.Duration})
		start += clip.Duration + sequenceGap
	}
	return intervals
}

// evaluateModel returns the placement's model at time. Of a sequence it plays only the current clip.
func (p *Placement) evaluateModel(time float64) *posedModel {
	if !p.IsSequence {
		return newPosedModel(p, time)
	}
	intervals := p.ListSequenceIntervals()
	current := len(intervals) - 1
	for current > 0 && time < intervals[current].Start {
		current--
	}
	single := *p
	single.Clip = slices.Concat([]int{p.Clip}, p.ConcurrentClips)[current]
	single.ConcurrentClips, single.IsSequence = nil, false
	posed := newPosedModel(&single, time-intervals[current].Start)

	for _, clip := range p.listClips() {
		for _, channel := range clip.Channels {
			if channel.Property == Weights {
				posed.separateMorphWeights(channel.Node)
			}
		}
	}
	posed.separateVisibility(p.evaluatePointers(0).isHidden)
	return posed
}

// separateVisibility marks the visibility of the keys of nodes as animated, which keeps them from sharing joints.
// It takes ownership of nodes.
func (p *posedModel) separateVisibility(nodes map[int]bool) {
	if nodes == nil {
		return
	}
	for node := range nodes {
		nodes[node] = p.model.Nodes[node].Hidden
	}
	maps.Copy(nodes, p.properties.isHidden)
	p.properties.isHidden = nodes
	p.visibility = p.properties.computeVisibility(p.model)
}

// separateMorphWeights gives a node its own list of weights. Objects that share a list must do so in every pose.
func (p *posedModel) separateMorphWeights(nodeIndex int) {
	weights := slices.Clone(p.getMorphWeights(nodeIndex))
	if p.animatedNodes[nodeIndex] == nil {
		p.animatedNodes[nodeIndex] = &animatedNode{}
	}
	p.animatedNodes[nodeIndex].weights = weights
}
