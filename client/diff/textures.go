package diff

import (
	"fmt"
	"slices"

	"glimpse/scene"
)

const (
	// textureChangeScore is the score of a lost or inverted texture: the difference between black and white.
	textureChangeScore = 100
	// minAmplitude is the amplitude, in 8-bit levels, below which a channel is uniform. Optimizers replace such a
	// texture with a factor, and the views show whether that factor is right.
	minAmplitude = 6
	// maxNoiseAmplitude is the amplitude up to which lossy compression may remove all detail of a channel.
	maxNoiseAmplitude = 24
	// maxAmplitudeRatio bounds how much compression and downscaling reduce any other amplitude.
	maxAmplitudeRatio = 8
)

// textureSet holds the textured parameters of one version of a model.
type textureSet struct {
	channels        []textureChannel // in the order of the materials
	materialNames   map[string]bool
	channelsByScope map[channelScope][]textureChannel // without duplicates

	parametersByMaterial map[materialID][]parameterComponent
	// useCounts holds the number of materials that have a texture for a parameter. detailCounts omits uniform ones.
	useCounts, detailCounts map[parameterComponent]int
}

// channelScope selects the channels of a parameter in the materials that have one name or, if it is empty, in all.
type channelScope struct {
	parameter    parameterComponent
	materialName string
}

func newTextureSet(samples *scene.TextureSamples) *textureSet {
	set := &textureSet{
		materialNames:        map[string]bool{},
		channelsByScope:      map[channelScope][]textureChannel{},
		parametersByMaterial: map[materialID][]parameterComponent{},
		useCounts:            map[parameterComponent]int{},
		detailCounts:         map[parameterComponent]int{},
	}
	signals := signalCache{images: samples.Images, signals: map[[2]int]*signal{}}
	for _, material := range samples.Materials {
		id := materialID{name: material.Name, index: material.Index}
		set.materialNames[id.name] = true
		set.parametersByMaterial[id] = nil
		for _, parameter := range material.Parameters {
			set.addChannel(newTextureChannel(id, parameter, signals))
		}
	}
	return set
}

func (s *textureSet) addChannel(channel textureChannel) {
	s.channels = append(s.channels, channel)
	s.parametersByMaterial[channel.material] = append(s.parametersByMaterial[channel.material], channel.parameter)
	s.useCounts[channel.parameter]++
	if !channel.isUniform() {
		s.detailCounts[channel.parameter]++
	}
	for _, name := range []string{"", channel.material.name} {
		scope := channelScope{parameter: channel.parameter, materialName: name}
		if !slices.ContainsFunc(s.channelsByScope[scope], channel.hasSameValues) {
			s.channelsByScope[scope] = append(s.channelsByScope[scope], channel)
		}
	}
}

// findCounterparts returns the channels that may correspond to a channel of the other version. Optimizers rename,
// merge and reorder materials, so without a material of the same name, every material is a candidate.
func (s *textureSet) findCounterparts(channel textureChannel) []textureChannel {
	scope := channelScope{parameter: channel.parameter}
	if s.materialNames[channel.material.name] {
		scope.materialName = channel.material.name
	}
	return s.channelsByScope[scope]
}

// findTextureChanges describes each texture that the new version has lost or inverted. The views can miss both: detail
// that is smaller than a pixel is filtered away, and a surface may be hidden or belong to another variant. Other edits
// are left to the views, because a repacked atlas changes every sample but not the appearance.
func findTextureChanges(oldSamples, newSamples *scene.TextureSamples) []string {
	if oldSamples == nil || newSamples == nil {
		return nil
	}
	oldSet, newSet := newTextureSet(oldSamples), newTextureSet(newSamples)

	var changes []string
	for _, channel := range oldSet.channels {
		if !channel.isUniform() && (isUnassigned(channel, oldSet, newSet) || isLost(channel, oldSet, newSet)) {
			changes = append(changes,
				fmt.Sprintf("%v has lost its %s texture", channel.material, channel.parameter.name))
		}
	}
	for _, channel := range newSet.channels {
		if !channel.isUniform() && isInverted(channel, oldSet) {
			changes = append(changes, fmt.Sprintf("%v has the %s channel of its %s texture inverted",
				channel.material, channelNames[channel.index], channel.parameter.name))
		}
	}
	return slices.Compact(changes)
}

// isUnassigned reports whether the material of oldChannel no longer uses a texture that others may still use. It
// identifies the material by its index, and compares the counts so that a reordering is not a loss.
func isUnassigned(oldChannel textureChannel, oldSet, newSet *textureSet) bool {
	newParameters, hasMaterial := newSet.parametersByMaterial[oldChannel.material]
	return hasMaterial && !slices.Contains(newParameters, oldChannel.parameter) &&
		len(newSet.parametersByMaterial) == len(oldSet.parametersByMaterial) &&
		newSet.useCounts[oldChannel.parameter] < oldSet.detailCounts[oldChannel.parameter]
}

// isLost reports whether no counterpart of oldChannel is derived from it or can have replaced it.
func isLost(oldChannel textureChannel, oldSet, newSet *textureSet) bool {
	retainsDetail := func(candidate textureChannel) bool {
		amplitude := oldChannel.getAmplitude()
		return amplitude < maxNoiseAmplitude || amplitude <= maxAmplitudeRatio*candidate.getAmplitude()
	}
	isDerived := func(candidate textureChannel) bool {
		return retainsDetail(candidate) && oldChannel.isRelated(candidate)
	}
	isReplacement := func(candidate textureChannel) bool {
		return retainsDetail(candidate) && !slices.ContainsFunc(oldSet.findCounterparts(candidate), candidate.isRelated)
	}
	counterparts := newSet.findCounterparts(oldChannel)
	return !slices.ContainsFunc(counterparts, isDerived) && !slices.ContainsFunc(counterparts, isReplacement)
}

// isInverted reports whether a counterpart of newChannel is its inverse, and none is its original.
func isInverted(newChannel textureChannel, oldSet *textureSet) bool {
	hasInverse := false
	for _, candidate := range oldSet.findCounterparts(newChannel) {
		correlation := newChannel.correlate(candidate)
		if correlation >= minCorrelation {
			return false
		}
		hasInverse = hasInverse || correlation <= -minCorrelation && !candidate.isUniform() &&
			candidate.getAmplitude() <= maxAmplitudeRatio*newChannel.getAmplitude()
	}
	return hasInverse
}
