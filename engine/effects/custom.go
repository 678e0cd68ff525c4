package effects

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/render/effects/custom"
	"glimpse/render/effects/custom/manifest"
	"glimpse/render/frame"
	"glimpse/request"
)

// LoadCustom reads the custom effects in the subdirectories of root. An empty root has none. It makes no GL call.
func LoadCustom(root string) ([]manifest.Effect, error) {
	if root == "" {
		return nil, nil
	}
	return manifest.LoadAll(root, slices.Collect(maps.Keys(request.EffectStages)))
}

// Library is an immutable set of custom effects.
type Library struct {
	definitions []manifest.Effect
	descriptors []Descriptor // one for each definition
	parser      *request.Parser
}

// NewLibrary returns the library of the effects that LoadCustom has read.
func NewLibrary(definitions []manifest.Effect) *Library {
	library := &Library{definitions: definitions, parser: request.NewParser(DeclareCustom(definitions)...)}
	for _, definition := range definitions {
		library.descriptors = append(library.descriptors, newCustomDescriptor(definition))
	}
	return library
}

// Select validates the custom effects that r enables, sets their absent parameters, and returns their descriptors. It
// does not modify the maps that r refers to.
func (l *Library) Select(r *request.Request) ([]Descriptor, error) {
	if len(r.Effects.Custom) == 0 {
		return nil, nil
	}
	if err := l.parser.ValidateCustomEffects(r); err != nil {
		return nil, err
	}

	var descriptors []Descriptor
	resolved := map[string]map[string]any{}
	for index, definition := range l.definitions {
		explicit, isEnabled := r.Effects.Custom[definition.Name]
		if !isEnabled {
			continue
		}
		resolved[definition.Name] = getCustomDefaults(definition.Manifest)
		maps.Copy(resolved[definition.Name], explicit)
		descriptors = append(descriptors, l.descriptors[index])
	}
	r.Effects.Custom = resolved
	return descriptors, nil
}

func getCustomDefaults(m manifest.Manifest) map[string]any {
	defaults := map[string]any{}
	for _, parameter := range m.Parameters {
		if parameter.Default != nil {
			defaults[parameter.Name] = parameter.Default
		}
	}
	return defaults
}

// customEffect implements frame.Effect and frame.MemoryEstimator.
type customEffect struct {
	effect     *custom.Effect
	parameters map[string]any
}

func (e customEffect) Prepare(first *frame.Frame) []frame.Pass { return e.effect.Prepare(first) }

func (e customEffect) EstimateBytesPerPixel() int { return e.effect.EstimateBytesPerPixel() }

func (e customEffect) Report() any { return map[string]any{"parameters": e.parameters} }

func newCustomDescriptor(definition manifest.Effect) Descriptor {
	program := custom.NewProgram(definition)
	return Descriptor{
		Name:               definition.Name,
		Stages:             definition.Manifest.ListPassNames(),
		ChangesFinalColors: definition.Manifest.WritesColor(manifest.AfterToneMap),
		GetDefaults:        func(request.Request) (Defaults, bool) { return Defaults{}, true },
		New: func(context Context) (frame.Effect, error) {
			parameters := context.Request.Effects.Custom[definition.Name]
			values, err := convertCustomParameters(definition.Manifest, parameters, context.Plan)
			if err != nil {
				return nil, err
			}
			if context.Request.Effects.ObraDinn != nil && definition.Manifest.WritesColor(manifest.BeforeToneMap) {
				context.Plan.Warn("effects.%s: obra_dinn replaces the image that its %s passes draw",
					definition.Name, manifest.BeforeToneMap)
			}
			return customEffect{effect: program.NewEffect(values), parameters: parameters}, nil
		},
	}
}

// convertCustomParameters converts valid JSON values to those of custom.Program.NewEffect.
func convertCustomParameters(m manifest.Manifest, parameters map[string]any, plan *frame.Plan) ([]any, error) {
	values := make([]any, len(m.Parameters))
	for index, parameter := range m.Parameters {
		value := parameters[parameter.Name]
		switch parameter.Type {
		case manifest.Integer:
			value = int(value.(float64))
		case manifest.Color:
			value = mgl64.Vec3(request.Color(value.(string)).Linear())
		case manifest.Vector:
			value = mgl64.Vec3(convertArray[float64](value))
		case manifest.Enum:
			value = slices.Index(parameter.Values, value.(string))
		case manifest.Selector:
			selection, err := selectDraws(convertArray[string](value), plan)
			if err != nil {
				return nil, apperr.WithFieldPath(parameter.Name, err)
			}
			value = selection
		}
		values[index] = value
	}
	return values, nil
}

// convertArray returns the elements of a decoded JSON array, or none if value is nil.
func convertArray[T any](value any) []T {
	array, _ := value.([]any)
	elements := make([]T, len(array))
	for index, element := range array {
		elements[index] = element.(T)
	}
	return elements
}

// selectDraws reports for each draw whether selector matches it. An empty selector matches the scene's subject.
func selectDraws(selector []string, plan *frame.Plan) ([]bool, error) {
	if len(selector) > 0 {
		return plan.Scene.Layout.Select(selector)
	}
	subject := plan.Scene.Layout.Subject()
	selection := make([]bool, len(plan.Scene.Layout.Draws))
	for draw := range selection {
		selection[draw] = subject.Contains(draw)
	}
	return selection, nil
}
