package gltf

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"glimpse/scene"
)

// pointerTarget is a resolved pointer of KHR_animation_pointer.
type pointerTarget struct {
	channel        scene.PointerChannel // without keyframes
	componentCount int
}

func newFieldTarget(target scene.PointerTarget, field string, componentCount int, bounds valueRange) pointerTarget {
	return pointerTarget{
		channel: scene.PointerChannel{
			Target: target, Field: field, Factor: 1, Min: bounds.minimum, Max: bounds.maximum,
		},
		componentCount: componentCount,
	}
}

var (
	coneRange   = valueRange{minimum: 0, maximum: math.Pi / 2}
	fovRange    = valueRange{minimum: 1e-6, maximum: math.Pi - 1e-6}
	lengthRange = valueRange{minimum: 1e-9, maximum: maxFactor}
)

// The targets within each kind of object, by the rest of the pointer.
var (
	lightTargets = map[string]pointerTarget{
		"color":               newFieldTarget(scene.LightField, "Color", 3, nonNegativeRange),
		"intensity":           newFieldTarget(scene.LightField, "Intensity", 1, nonNegativeRange),
		"range":               newFieldTarget(scene.LightField, "Range", 1, nonNegativeRange),
		"spot/innerConeAngle": newFieldTarget(scene.LightField, "InnerCone", 1, coneRange),
		"spot/outerConeAngle": newFieldTarget(scene.LightField, "OuterCone", 1, coneRange),
	}
	cameraTargets = map[string]pointerTarget{
		"perspective/yfov":   newFieldTarget(scene.CameraField, "FOV", 1, fovRange),
		"perspective/znear":  newFieldTarget(scene.CameraField, "Near", 1, nonNegativeRange),
		"perspective/zfar":   newFieldTarget(scene.CameraField, "Far", 1, nonNegativeRange),
		"orthographic/ymag":  newFieldTarget(scene.CameraField, "Height", 1, lengthRange),
		"orthographic/znear": newFieldTarget(scene.CameraField, "Near", 1, nonNegativeRange),
		"orthographic/zfar":  newFieldTarget(scene.CameraField, "Far", 1, nonNegativeRange),
	}
)

// resolvePointers runs before the materials are final, because it marks the animated ones.
func (r *reader) resolvePointers() error {
	for _, animation := range r.doc.Animations {
		for i := range animation.Channels {
			if target := &animation.Channels[i].Target; target.Path == "pointer" {
				r.resolvePointer(target)
			}
		}
	}
	return nil
}

// resolvePointer converts target to that of a core channel, or sets its resolved field, if the pointer is supported.
func (r *reader) resolvePointer(target *channelTargetDef) {
	pointer := strings.TrimPrefix(target.Extensions.Pointer.Pointer, "/extensions/KHR_lights_punctual")
	tokens := strings.SplitN(pointer+"/", "/", 4)
	if len(tokens) < 4 {
		return
	}
	array, rest := tokens[1], strings.TrimSuffix(tokens[3], "/")
	index, err := strconv.Atoi(tokens[2])
	isBelow := func(length int) bool { return err == nil && index >= 0 && index < length }

	var resolved pointerTarget
	switch {
	case array == "nodes" && isBelow(len(r.doc.Nodes)) && slices.Contains(targetPathNames, rest):
		target.Node, target.Path = new(jsonInt(index)), rest
	case array == "nodes" && isBelow(len(r.doc.Nodes)) && rest == "extensions/KHR_node_visibility/visible":
		resolved = newFieldTarget(scene.NodeVisibility, "", 1, unitRange)
	case array == "materials" && isBelow(len(r.doc.Materials)):
		resolved = resolveMaterialPointer(&r.doc.Materials[index], &r.model.Materials[index], rest)
	case array == "lights" && isBelow(len(r.model.Lights)):
		resolved = lightTargets[rest]
	case array == "cameras" && isBelow(len(r.model.Cameras)):
		resolved = cameraTargets[rest]
		if rest == "orthographic/ymag" {
			resolved.channel.Factor = 2
		}
	}
	if resolved.componentCount > 0 {
		resolved.channel.Index = index
		target.resolved = &resolved
	}
}

func (r *reader) addPointerChannel(clip *scene.Clip, target *pointerTarget, sampler *animationSamplerDef) error {
	channel := target.channel
	format := accessorFormat{componentCount: target.componentCount, requireFinite: true}
	if err := r.readKeyframes(&channel.Channel, sampler, format, target.componentCount); err != nil {
		return err
	}
	if len(channel.Values) > 0 {
		clip.Pointers = append(clip.Pointers, channel)
		clip.Duration = max(clip.Duration, float64(channel.Times[len(channel.Times)-1]))
	}
	return nil
}
