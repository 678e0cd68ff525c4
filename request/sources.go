package request

import "fmt"

// Field paths of sources.
const (
	SceneFieldPath       = "scene"
	EnvironmentFieldPath = "lighting.environment"
)

// AddedModelFieldPath returns the field path of Scene.Add[index].
func AddedModelFieldPath(index int) string {
	return fmt.Sprintf("scene.add[%d]", index)
}

// SourceRef is a source and the path of its field in the request.
type SourceRef struct {
	FieldPath string
	*Source
}

// IsSet reports whether the source identifies a file.
func (s *Source) IsSet() bool {
	return s.Asset != "" || s.URL != "" || s.Path != "" || s.Data != nil || s.File != ""
}

// Sources returns every source of the request that is set.
func (r *Request) Sources() []SourceRef {
	var sources []SourceRef
	appendIfSet := func(fieldPath string, source *Source) {
		if source.IsSet() {
			sources = append(sources, SourceRef{FieldPath: fieldPath, Source: source})
		}
	}

	appendIfSet(SceneFieldPath, &r.Scene.Source)
	for i := range r.Scene.Add {
		appendIfSet(AddedModelFieldPath(i), &r.Scene.Add[i].Source)
	}
	appendIfSet(EnvironmentFieldPath, &r.Lighting.Environment.Source)
	if r.Effects.ObraDinn != nil {
		appendIfSet(DitherTileFieldPath, &r.Effects.ObraDinn.DitherTile)
	}
	return sources
}
