package engine

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/internal/cache"
	"glimpse/internal/limits"
	"glimpse/render/frame"
	"glimpse/render/gpuscene"
	"glimpse/request"
	"glimpse/scene"
)

type sceneItem = cache.Item[*frame.Scene]

// acquireScene returns the models of spec, laid out together. If hasTime is set, their default clips play.
// The main model plays clipSequence instead, if there is one.
func (l *loader) acquireScene(
	ctx context.Context, spec request.Scene, hasTime bool, clipSequence ...string,
) (*frame.Scene, error) {
	parts := listSceneParts(spec)
	parts[0].clipSequence = clipSequence
	key := l.getSceneKey(parts, spec, hasTime)
	loadedScene, release, err := l.engine.cache.Acquire(ctx, key, func() (sceneItem, error) {
		var modelReleases releaseFuncs
		loadedScene, err := l.loadScene(ctx, parts, spec, hasTime, &modelReleases)
		if err != nil {
			modelReleases.callAll()
			return sceneItem{}, err
		}
		free := append(modelReleases, loadedScene.Release).callAll
		return sceneItem{Value: loadedScene, SizeBytes: loadedScene.SizeBytes, Free: free}, nil
	})
	if l.hasLoadedModel {
		l.engine.cacheMisses.Add(1)
	} else if err == nil {
		l.engine.cacheHits.Add(1)
	}
	if err != nil {
		return nil, err
	}
	l.releaseFuncs = append(l.releaseFuncs, release)
	l.endLoad()
	if l.engine.isCacheEnabled {
		l.memory.SetCachedBytes(loadedScene.ModelBytes() + loadedScene.DeviceBytes())
	}
	return loadedScene, nil
}

func (l *loader) getModelSource(part scenePart) modelSource {
	return modelSource{
		sample:              part.spec.Sample,
		input:               l.inputs[part.fieldPath],
		entry:               part.spec.Entry,
		upAxis:              part.spec.UpAxis,
		ignoresMissingFiles: part.spec.IgnoreMissingFiles,
	}
}

func (l *loader) getSceneKey(parts []scenePart, spec request.Scene, hasTime bool) string {
	var key strings.Builder
	fmt.Fprintf(&key, "scene %t %t %q %q", hasTime, spec.Normalize, spec.Hide, parts[0].clipSequence)
	for _, part := range parts {
		fmt.Fprintf(&key, "; %s %d %q %q %q", l.getModelSource(part).getCacheKey(),
			part.getSceneIndex(), part.spec.Name, part.spec.Variant, part.spec.Animation)
		if transform := part.computeTransform(); transform != mgl64.Ident4() {
			fmt.Fprint(&key, [16]float64(transform))
		}
		fmt.Fprint(&key, isTrue(part.spec.Drop), isTrue(part.spec.FaceForward), part.spec.Keyframes)
	}
	return key.String()
}

// loadScene appends the release function of each model that it acquires to releases, even if it fails.
func (l *loader) loadScene(
	ctx context.Context, parts []scenePart, spec request.Scene, hasTime bool, releases *releaseFuncs,
) (*frame.Scene, error) {
	models, err := l.acquireModels(ctx, parts, releases)
	if err != nil {
		return nil, err
	}

	defer l.timings.recordElapsed(planStage, time.Now())
	placements := make([]scene.Placement, len(parts))
	for index, part := range parts {
		placements[index], err = part.resolvePlacement(models[index].Source, hasTime)
		if err != nil {
			return nil, err
		}
	}
	if err := reserveLayoutMemory(ctx, l.memory, placements); err != nil {
		return nil, err
	}
	layout, err := l.buildLayout(placements, spec.Hide)
	if err == nil && spec.Normalize {
		layout, err = l.normalizeLayout(layout, spec.Hide)
	}
	if err != nil {
		return nil, err
	}
	if err := l.memory.Reserve(ctx, gpuscene.EstimateSceneBytes(layout, models), "its scene"); err != nil {
		return nil, err
	}
	deviceScene, err := gpuscene.NewScene(layout, models)
	if err != nil {
		return nil, apperr.WithFieldPath(request.SceneFieldPath, err)
	}
	return &frame.Scene{Scene: deviceScene}, nil
}

// buildLayout hides objects before it drops models, so that none rests on a hidden surface.
func (l *loader) buildLayout(placements []scene.Placement, hide []string) (*scene.Layout, error) {
	layout, err := scene.NewLayout(placements, l.engine.limits)
	if err != nil {
		return nil, apperr.WithFieldPath(request.SceneFieldPath, err)
	}
	layout, err = layout.Without(hide)
	if err != nil {
		return nil, apperr.WithFieldPath(request.SceneFieldPath+".hide", err)
	}
	layout, err = layout.DropModels()
	return layout, apperr.WithFieldPath(request.SceneFieldPath, err)
}

func (l *loader) normalizeLayout(layout *scene.Layout, hide []string) (*scene.Layout, error) {
	normalization, err := scene.NewNormalization(layout.Pose(0).Bounds())
	if err != nil {
		return nil, apperr.WithFieldPath(request.SceneFieldPath+".normalize", err)
	}
	normalized, err := l.buildLayout(normalization.Apply(layout.Placements), hide)
	if err != nil {
		return nil, err
	}
	normalized.Normalization = &normalization
	return normalized, nil
}

// acquireModels returns the model of each part. Parts with the same source share one, even if the cache is disabled.
func (l *loader) acquireModels(
	ctx context.Context, parts []scenePart, releases *releaseFuncs,
) ([]*gpuscene.Model, error) {
	models := make([]*gpuscene.Model, len(parts))
	modelsByKey := map[string]*gpuscene.Model{}
	var texelCount int64
	for index, part := range parts {
		source := l.getModelSource(part)
		hasIdentity := source.sample != "" || source.input.Key != ""
		if model, ok := modelsByKey[source.getCacheKey()]; ok && hasIdentity {
			models[index] = model
			continue
		}

		model, release, err := l.acquireModel(ctx, source)
		if err != nil {
			return nil, apperr.WithFieldPath(part.fieldPath, err)
		}
		*releases = append(*releases, release)
		models[index] = model
		modelsByKey[source.getCacheKey()] = model

		texelCount += model.TexelCount()
		err = limits.Check("max-texels", "texels in the scene's models", texelCount, l.engine.limits.MaxTexels)
		if err != nil {
			return nil, err
		}
	}
	return models, nil
}
