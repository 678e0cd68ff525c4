package frame

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/lighting"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/camera"
)

const maxShadowMapSide = 2048

// shadowFit places the sun's shadow maps. It is the same in all frames, so that shadow edges do not crawl.
type shadowFit struct {
	texelSize     float64 // in world units; 0 for the full resolution
	nearCascade   sphere  // of radius 0 if one map has enough resolution
	casterBounds  scene.Box
	hasSinglePose bool // all views show the same pose
}

type sphere struct {
	center mgl64.Vec3
	radius float64
}

// sunViewKey holds everything that the view of a shadow map depends on.
type sunViewKey struct {
	pose         *gpuscene.Pose // nil if the pose differs between frames
	bounds       scene.Box
	casterBounds scene.Box
	direction    mgl64.Vec3
	texelSize    float64
	maxSide      int
}

type cachedSunView struct {
	key  sunViewKey
	view *raster.View
}

// FixedSizeSunView returns the view of a shadow map of side x side texels.
func (f *Frame) FixedSizeSunView(side int) *raster.View {
	return f.Plan.fitSunView(f.Settings.Lighting.Sun.Direction, 0, side)
}

func (f *Frame) fitDefaultSunView() *raster.View {
	sun := f.Settings.Lighting.Sun
	if !f.Settings.Lighting.HasShadows || sun.Intensity == 0 {
		return nil
	}
	return f.Plan.fitSunView(sun.Direction, f.Plan.getShadowFit().texelSize, maxShadowMapSide)
}

// DrawShadowMap returns the shadow map of sunView as the inputs of light/shadow.glsl. It is cached with the scene.
// If sunView is nil, nothing is in shadow.
func (f *Frame) DrawShadowMap(sunView *raster.View) gpu.Bindings {
	if sunView == nil {
		return lighting.NoShadow(f.Arena, f.Settings.Lighting.Sun.Direction)
	}
	job := lighting.ShadowJob{SunView: sunView, OpensShells: f.Settings.Lighting.OpensShells}
	if near := f.Plan.getShadowFit().nearCascade; near.radius > 0 {
		space := f.Scene.Space
		job.NearCascade = lighting.NewNearCascadeView(sunView, near.center, near.radius, space, f.Settings.Bounds)
	}
	return f.Scene.ShadowMaps.Draw(f.GPU, f.Scene.Scene, f.Pose, job)
}

func (p *Plan) getShadowFit() shadowFit {
	p.shadowFitOnce.Do(func() {
		views := p.Settings.Views
		hasOtherTime := slices.ContainsFunc(views, func(view View) bool { return view.Time != views[0].Time })
		p.shadowFit.hasSinglePose = !hasOtherTime || !p.Scene.Layout.Animated()
		p.shadowFit.casterBounds = chooseCasterBounds(p.Settings)
		p.shadowFit.nearCascade = p.fitNearCascade()
		if p.shadowFit.nearCascade.radius == 0 {
			p.shadowFit.texelSize = chooseShadowTexelSize(p.Settings)
		}
	})
	return p.shadowFit
}

// chooseCasterBounds returns the bounds of the subject, or of the whole scene if a camera looks at something else.
func chooseCasterBounds(settings *Settings) scene.Box {
	subject := settings.SubjectBounds
	for _, view := range settings.Views {
		if view.Camera.Target.Sub(subject.Center()).Len() > subject.Diagonal() {
			return settings.Bounds
		}
	}
	return subject
}

// fitSunView encloses the casters. Its depth range includes the backdrops, which receive shadows.
func (p *Plan) fitSunView(direction mgl64.Vec3, texelSize float64, maxSide int) *raster.View {
	key := sunViewKey{
		bounds:       p.Settings.Bounds,
		casterBounds: p.getShadowFit().casterBounds,
		direction:    direction,
		texelSize:    texelSize,
		maxSide:      maxSide,
	}
	support := camera.BoxSupport(key.casterBounds)
	if p.getShadowFit().hasSinglePose {
		key.pose = p.PoseAt(p.Settings.Views[0].Time)
		support = key.pose.Support
		if key.casterBounds == p.Settings.SubjectBounds {
			support = key.pose.Subject().Support
		}
	}
	if cached := p.Scene.lastSunView.Load(); cached != nil && cached.key == key {
		return cached.view
	}
	view := lighting.NewSunView(support, key.bounds, p.Scene.Space, key.direction, texelSize, maxSide)
	p.Scene.lastSunView.Store(&cachedSunView{key: key, view: view})
	return view
}

// chooseShadowTexelSize returns a size in world units slightly below that of a pixel on the near side of the scene,
// because a finer map would only alias. The size is quantized to half octaves, so that a moving camera can reuse the
// cached map.
func chooseShadowTexelSize(settings *Settings) float64 {
	bounds := chooseCasterBounds(settings)
	diagonal := bounds.Diagonal()
	if diagonal == 0 {
		return 0
	}
	pixelSize := math.Inf(1)
	for _, view := range settings.Views {
		height := 2 * view.Camera.HalfHeight()
		if !view.Camera.Orthographic {
			height *= max(view.Camera.Eye.Sub(bounds.Center()).Len()-diagonal/3, 0)
		}
		pixelSize = min(pixelSize, height/float64(settings.Size.Y))
	}
	return diagonal * math.Exp2(math.Floor(2*math.Log2(0.75*pixelSize/diagonal))/2)
}

// fitNearCascade returns the part of a large scene that the cameras see from close by, which gets a second map.
func (p *Plan) fitNearCascade() sphere {
	const radiusPerDistance = 12 // relative to the distance of the nearest surface in view
	views, bounds := p.Settings.Views, chooseCasterBounds(p.Settings)
	first, diagonal := views[0].Camera, bounds.Diagonal()
	if near, _ := first.DepthRange(bounds); first.Orthographic || near*radiusPerDistance > diagonal {
		return sphere{}
	}

	// Cast rays from the middle of the view down to its bottom edge.
	radius, pose := math.Inf(1), p.PoseAt(views[0].Time)
	for _, offset := range []float64{0, 0.5, 1} {
		direction := first.Forward().Sub(first.Up.Mul(offset * first.HalfHeight())).Normalize()
		if hit, ok := pose.Raycast(first.Eye, direction, nil); ok {
			radius = min(radius, max(radiusPerDistance*hit.Distance, diagonal/100))
		}
	}

	centers := scene.EmptyBox()
	for _, view := range views {
		centers = centers.Add(view.Camera.Eye.Add(view.Camera.Forward().Mul(0.7 * min(radius, diagonal))))
	}
	radius += centers.Diagonal() / 2
	if radius > diagonal/6 {
		return sphere{}
	}
	return sphere{center: centers.Center(), radius: radius}
}
