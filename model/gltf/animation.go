package gltf

import (
	"cmp"
	"slices"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/scene"
)

var (
	keyTimeFormat     = accessorFormat{componentCount: 1, requireFinite: true}
	vectorFormat      = accessorFormat{componentCount: 3, requireFinite: true}
	rotationFormat    = accessorFormat{componentCount: 4, requireFinite: true, forceNormalize: true}
	morphWeightFormat = accessorFormat{componentCount: 1, requireFinite: true, forceNormalize: true}
)

func (r *reader) newAnimationJobs() []importer.Job {
	r.model.Clips = mapSlice(r.doc.Animations, func(def *animationDef) scene.Clip { return scene.Clip{Name: def.Name} })
	jobs := make([]importer.Job, len(r.doc.Animations))
	for i := range jobs {
		jobs[i] = func() error { return r.readAnimation(i) }
	}
	return jobs
}

// readAnimation skips invalid channels instead of rejecting the file, because many requests do not play the clip.
func (r *reader) readAnimation(index int) error {
	def := &r.doc.Animations[index]
	if def.err != nil {
		return r.downgradeError(withElement("animations", index, def.err), "the clip animates nothing")
	}
	for i := range def.Channels {
		err := r.addChannel(&r.model.Clips[index], def, i)
		if err := r.downgradeError(withElement("animations", index, err), "skipped the channel"); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addChannel(clip *scene.Clip, def *animationDef, index int) error {
	samplerIndex, target := def.Channels[index].Sampler, def.Channels[index].Target
	err := cmp.Or(
		checkIndex("sampler", &samplerIndex, "samplers", len(def.Samplers)),
		checkIndex("target.node", target.Node, "nodes", len(r.doc.Nodes)),
	)
	if err != nil {
		return withElement("channels", index, err)
	}

	if target.resolved != nil {
		err := r.addPointerChannel(clip, target.resolved, &def.Samplers[samplerIndex])
		return withElement("samplers", samplerIndex, err)
	}
	property := slices.Index(targetPathNames, target.Path)
	if property < 0 || target.Node == nil {
		r.session.Warnings.Addf("ignored animation channels with the path %.160q: the target is not supported",
			cmp.Or(target.Extensions.Pointer.Pointer, target.Path))
		return nil
	}

	channel := scene.Channel{Node: int(*target.Node), Property: scene.Property(property)}
	format, valuesPerKey := r.getOutputLayout(&channel)
	if err := r.readKeyframes(&channel, &def.Samplers[samplerIndex], format, valuesPerKey); err != nil {
		return withElement("samplers", samplerIndex, err)
	}
	if len(channel.Values) > 0 {
		clip.Channels = append(clip.Channels, channel)
		clip.Duration = max(clip.Duration, float64(channel.Times[len(channel.Times)-1]))
	}
	return nil
}

// readKeyframes sets the interpolation, times and values of channel. Values is empty if there are no keyframes, or if
// the channel animates the weights of a node without morph targets.
func (r *reader) readKeyframes(
	channel *scene.Channel, sampler *animationSamplerDef, format accessorFormat, valuesPerKey int,
) error {
	interpolation, err := parseEnum[scene.Interpolation]("interpolation", sampler.Interpolation, interpolationNames)
	if err != nil {
		return err
	}
	channel.Interpolation = interpolation
	channel.Times, err = r.getSharedFloats(sampler.Input, keyTimeFormat)
	if err != nil {
		return withProperty("input", err)
	}

	// Every pose stores one sample of the channel.
	if err := r.session.Budget.Reserve(float64Size * valuesPerKey); err != nil {
		return err
	}
	values, err := r.getSharedFloats(sampler.Output, format)
	if err != nil {
		return withProperty("output", err)
	}

	requiredCount := valuesPerKey * len(channel.Times)
	if channel.Interpolation == scene.CubicSpline {
		requiredCount *= 3 // in-tangent, value, out-tangent
	}
	if len(values) < requiredCount {
		err := apperr.Invalid("it has %d numbers, but %d keys need %d", len(values), len(channel.Times), requiredCount)
		return withProperty("output", err)
	}
	channel.Values = values[:requiredCount]
	return nil
}

// getOutputLayout returns the format of the output accessor of channel, and the number of floats in one sample.
func (r *reader) getOutputLayout(channel *scene.Channel) (format accessorFormat, valuesPerKey int) {
	switch channel.Property {
	case scene.Rotation:
		return rotationFormat, rotationFormat.componentCount
	case scene.Weights:
		return morphWeightFormat, r.countMorphTargets(toSceneIndex(r.doc.Nodes[channel.Node].Mesh))
	default:
		return vectorFormat, vectorFormat.componentCount
	}
}

// decomposeAnimatedMatrices replaces the matrix of each node whose translation, rotation or scale is animated. glTF
// forbids a matrix there, but exporters write one.
func decomposeAnimatedMatrices(model *scene.Model) {
	for _, clip := range model.Clips {
		for _, channel := range clip.Channels {
			node := &model.Nodes[channel.Node]
			if node.Matrix != nil && channel.Property != scene.Weights {
				node.Transform = decomposeMatrix(*node.Matrix)
				node.Matrix = nil
			}
		}
	}
}
