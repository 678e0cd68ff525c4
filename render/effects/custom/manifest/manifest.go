// Package manifest reads and validates the directories that define custom effects. It links no GL.
package manifest

import "slices"

// FileName is the name of the manifest in an effect's directory.
const FileName = "effect.json"

// MaxSelectors is the number of selector parameters that an effect may have. Each takes one bit of the G-buffer.
const MaxSelectors = 8

// Effect is a snapshot of one effect's directory.
type Effect struct {
	// Name is the name of the directory, and the effect's key in a request.
	Name      string
	Directory string
	Manifest  Manifest
	// Sources holds the text of each GLSL file by its name.
	Sources map[string]string
}

// Manifest is the content of FileName.
type Manifest struct {
	Description string `json:"description"`
	// Order sorts the effects of one request. Lower values draw first, and equal values draw in order of their names.
	Order      int         `json:"order"`
	Parameters []Parameter `json:"parameters"`
	Passes     []Pass      `json:"passes"`
}

// Parameter is a value that a request can set.
type Parameter struct {
	Name        string `json:"name"`
	Type        Type   `json:"type"`
	Description string `json:"description"`
	// Default is a decoded JSON value. Only a Selector has none.
	Default any `json:"default,omitzero"`
	// Minimum and Maximum bound a Number, an Integer, or each component of a Vector.
	Minimum *float64 `json:"minimum,omitzero"`
	Maximum *float64 `json:"maximum,omitzero"`
	// Values lists the options of an Enum.
	Values []string `json:"values,omitzero"`
}

// Type is the type of a parameter.
type Type string

// The parameter types.
const (
	Number   Type = "number"
	Integer  Type = "integer"
	Boolean  Type = "boolean"
	Color    Type = "color"  // sRGB, as #rrggbb
	Vector   Type = "vector" // three numbers
	Enum     Type = "enum"
	Selector Type = "selector" // a list of object names and patterns
)

// ColorPattern is the regular expression that the value of a Color matches.
const ColorPattern = "^#[0-9a-fA-F]{6}$"

// IsNumeric reports whether parameters of the type have a range.
func (t Type) IsNumeric() bool { return t == Number || t == Integer || t == Vector }

// Pass is one invocation of a GLSL function for every pixel.
type Pass struct {
	Name string `json:"name"`
	// File defaults to Name with the extension .glsl.
	File  string `json:"file"`
	Phase Phase  `json:"phase"`
	// IsIntermediate makes the result available only to later passes. Otherwise it also replaces the frame's color.
	IsIntermediate bool `json:"intermediate"`
}

// Phase is the point in a frame at which a pass runs.
type Phase string

// The phases, in execution order.
const (
	BeforeToneMap Phase = "before_tone_map"
	AfterToneMap  Phase = "after_tone_map"
)

// ListPassNames returns the names of the passes, which are also the effect's stages.
func (m *Manifest) ListPassNames() []string {
	names := make([]string, len(m.Passes))
	for index, pass := range m.Passes {
		names[index] = pass.Name
	}
	return names
}

// WritesColor reports whether a pass replaces the frame's color in phase.
func (m *Manifest) WritesColor(phase Phase) bool {
	return slices.ContainsFunc(m.Passes, func(pass Pass) bool { return pass.Phase == phase && !pass.IsIntermediate })
}
