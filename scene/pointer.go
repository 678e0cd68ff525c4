package scene

import (
	"cmp"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// PointerTarget is the kind of property that a PointerChannel animates.
type PointerTarget int

// The targets of KHR_animation_pointer, other than the transforms and weights of nodes.
const (
	MaterialField PointerTarget = iota
	// MaterialEmissive has the operands red, green, blue and strength.
	MaterialEmissive
	// MaterialTextureTransform has the operands of NewTextureTransform.
	MaterialTextureTransform
	LightField
	CameraField
	NodeVisibility
)

// Operands holds the values from which one property is computed, and which separate channels can animate.
type Operands [5]float64

// PointerChannel animates a property of a material, light or camera, or the visibility of a node.
type PointerChannel struct {
	Channel // only the keyframes are used
	Target  PointerTarget
	Index   int // of the material, light, camera or node

	// Each component of a value is multiplied by Factor, and then clamped from Min to Max.
	Factor, Min, Max float64

	Field        string   // the name of the struct field, for a target with the suffix Field
	Slot         Slot     // for MaterialTextureTransform
	Operands     Operands // the values at rest, for a target that has operands
	FirstOperand int      // the first one that the channel replaces
}

// NewTextureTransform returns translation × rotation × scale, as KHR_texture_transform defines it. The operands are the
// two offsets, the rotation in radians, and the two scales.
func NewTextureTransform(operands Operands) mgl32.Mat3 {
	sin, cos := math.Sincos(operands[2])
	scaleU, scaleV := operands[3], operands[4]
	return mgl32.Mat3{
		float32(scaleU * cos), float32(-scaleU * sin), 0,
		float32(scaleV * sin), float32(scaleV * cos), 0,
		float32(operands[0]), float32(operands[1]), 1,
	}
}

// posedProperties holds, by index, the properties that the pointer channels of one placement change.
type posedProperties struct {
	materials map[int]*Material
	lights    map[int]*Light
	cameras   map[int]*Camera
	isHidden  map[int]bool
	operands  map[operandKey]*Operands
}

type operandKey struct {
	target PointerTarget
	index  int
	slot   Slot
}

func (p *Placement) evaluatePointers(time float64) *posedProperties {
	time = wrapTime(time, p.getLoopDuration())
	posed := &posedProperties{}
	for _, clip := range p.listClips() {
		for i := range clip.Pointers {
			channel := &clip.Pointers[i]
			value := make([]float64, channel.Width())
			channel.evaluate(time, value)
			for j := range value {
				value[j] = mgl64.Clamp(value[j]*channel.Factor, channel.Min, channel.Max)
			}
			posed.applyValue(p.Model, channel, value)
		}
	}
	return posed
}

func (p *posedProperties) applyValue(model *Model, channel *PointerChannel, value []float64) {
	index := channel.Index
	switch channel.Target {
	case MaterialField:
		setField(getOrCopy(&p.materials, index, model.Materials[index]), channel.Field, value)
	case LightField:
		setField(getOrCopy(&p.lights, index, model.Lights[index]), channel.Field, value)
	case CameraField:
		setField(getOrCopy(&p.cameras, index, model.Cameras[index]), channel.Field, value)
	case NodeVisibility:
		if p.isHidden == nil {
			p.isHidden = map[int]bool{}
		}
		p.isHidden[index] = value[0] == 0
	default:
		key := operandKey{target: channel.Target, index: index, slot: channel.Slot}
		operands := getOrCopy(&p.operands, key, channel.Operands)
		copy(operands[channel.FirstOperand:], value)

		material := getOrCopy(&p.materials, index, model.Materials[index])
		if channel.Target == MaterialEmissive {
			setField(material, "Emissive", new(mgl64.Vec3(operands[:3]).Mul(operands[3]))[:])
		} else if material.Textures[channel.Slot] != nil {
			texture := *material.Textures[channel.Slot]
			texture.Transform = NewTextureTransform(*operands)
			material.Textures[channel.Slot] = &texture
		}
	}
}

// getOrCopy returns the element of copies at key, which starts as a copy of original.
func getOrCopy[K comparable, V any](copies *map[K]*V, key K, original V) *V {
	if *copies == nil {
		*copies = map[K]*V{}
	}
	if (*copies)[key] == nil {
		(*copies)[key] = new(original)
	}
	return (*copies)[key]
}

// setField sets a float or vector field of the struct that object points to.
func setField(object any, name string, value []float64) {
	field := reflect.ValueOf(object).Elem().FieldByName(name)
	if field.CanFloat() {
		field.SetFloat(value[0])
		return
	}
	for i, component := range value {
		field.Index(i).SetFloat(component)
	}
}

// GetMaterial returns a material of a placement's model, with its animated properties at the time of the pose.
func (p *Pose) GetMaterial(placement, index int) *Material {
	return cmp.Or(p.properties[placement].materials[index], &p.Layout.Placements[placement].Model.Materials[index])
}

// getPointerInterval returns the times between which the clip's pointer channels change something.
func (c *Clip) getPointerInterval() Interval {
	start := c.Duration
	for i := range c.Pointers {
		if channel := &c.Pointers[i]; channel.varies() {
			start = min(start, max(float64(channel.Times[0]), 0))
		}
	}
	return Interval{Start: start, End: c.Duration}
}
