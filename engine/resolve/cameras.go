package resolve

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/request"
	"glimpse/scene/camera"
)

// maxEyeDistance is the distance, in scene diagonals, beyond which 32-bit depth cannot order surfaces.
const maxEyeDistance = 1e5

// viewSpec is what a request says about the camera of one frame.
type viewSpec struct {
	fieldPath      string         // of camera in the request
	camera         request.Camera // without the fields' own defaults
	time           float64
	turntableAngle float64 // in degrees
	subject        *framedSubject
	defaultTarget  *mgl64.Vec3 // nil for the center of subject
	hasFixedTarget bool        // keeps automatic framing from moving a default target
}

// resolveCameras returns the camera of each view. Automatically framed views share one scale, at which the scene fits
// in all of them.
func resolveCameras(specs []viewSpec, context camera.FramingContext, size image.Point) ([]camera.Camera, error) {
	cameras := make([]camera.Camera, len(specs))
	var framedViews []camera.FramedView
	for index, spec := range specs {
		parameters := request.WithDefaults(spec.withAutomaticDefaults())
		var err error
		if parameters.Name != "" {
			cameras[index], err = resolveModelCamera(spec, context)
		} else {
			cameras[index], err = resolveLookAtCamera(spec, parameters, context)
		}
		if err == nil {
			err = applyIntrinsics(&cameras[index], parameters.Intrinsics, size)
		}
		if err != nil {
			return nil, apperr.WithFieldPath(spec.fieldPath, err)
		}
		if isAutomaticallyFramed(parameters) {
			framedViews = append(framedViews, camera.FramedView{
				Camera:         &cameras[index],
				Time:           spec.time,
				Subject:        spec.subject.Subject,
				SubjectBounds:  spec.subject.bounds,
				Coverage:       1 - 2*(*parameters.Margin),
				HasFixedTarget: parameters.Target != nil || spec.hasFixedTarget,
			})
		}
	}
	camera.Fit(framedViews, context)
	return cameras, nil
}

func isOrthographic(c request.Camera) bool { return c.Projection == "orthographic" }

func isAutomaticallyFramed(c request.Camera) bool {
	if isOrthographic(c) {
		return c.IsOrbit() && c.Height == nil && c.Intrinsics == nil
	}
	return c.IsOrbit() && c.Distance == nil
}

// mergeCamera returns base with the fields that override sets. If the two position the camera by different methods,
// the fields of base's method are dropped.
func mergeCamera(override, base request.Camera) request.Camera {
	setsOrbit := override.Azimuth != nil || override.Elevation != nil ||
		override.Distance != nil || override.Margin != nil
	if len(override.Focus) > 0 {
		setsOrbit = override.IsOrbit()
		base.Target = nil
	}
	switch {
	case override.Name != "":
		base = request.Camera{Turntable: base.Turntable}
	case setsOrbit && !base.IsOrbit():
		base.Name, base.Position, base.Path, base.Matrix = "", nil, nil, nil
		base.Target, base.Up = nil, nil
	case !override.IsOrbit():
		base.Name, base.Position, base.Path, base.Matrix = "", nil, nil, nil
		base.Azimuth, base.Elevation, base.Distance, base.Margin = nil, nil, nil, nil
	}
	if override.Matrix != nil {
		base.Target, base.Up = nil, nil
	}
	if override.FOV == nil && override.Height == nil { // MergeDefaults does not copy a struct pointer
		override.Intrinsics = cmp.Or(override.Intrinsics, base.Intrinsics)
	}
	base.Intrinsics = nil
	request.MergeDefaults(&override, base)
	return override
}

// resolveLookAtCamera resolves an orbit, a position, a matrix or a path. parameters is spec.camera with defaults.
func resolveLookAtCamera(
	spec viewSpec, parameters request.Camera, context camera.FramingContext,
) (camera.Camera, error) {
	center, size := getOrDefault(spec.defaultTarget, spec.subject.bounds.Center()), context.GetSize(spec.subject.bounds)
	target, up := getOrDefault((*mgl64.Vec3)(parameters.Target), center), camera.WorldUp
	var eye mgl64.Vec3
	switch {
	case parameters.Matrix != nil:
		eye, target, up = decomposeMatrix(parameters, center, size)
	case parameters.Path != nil:
		eye, target = evaluatePath(parameters.Path, target, spec.time)
	case parameters.Position != nil:
		eye = *parameters.Position
	default:
		distance := getOrDefault(parameters.Distance, size+target.Sub(center).Len())
		eye = target.Add(camera.Direction(*parameters.Azimuth, *parameters.Elevation).Mul(distance))
		up = camera.Direction(*parameters.Azimuth, *parameters.Elevation+90)
	}
	up = getOrDefault((*mgl64.Vec3)(parameters.Up), up)
	if err := validateLookAt(eye, target, up, context); err != nil {
		return camera.Camera{}, err
	}

	c := camera.LookAt(eye, target, up).Orbit(target, spec.turntableAngle)
	c.Orthographic = isOrthographic(parameters)
	c.FOV = *parameters.FOV
	c.Height = getOrDefault(parameters.Height, size/min(context.Aspect, 1))
	return c, nil
}

// validateLookAt negates its comparisons so that they also reject NaN.
func validateLookAt(eye, target, up mgl64.Vec3, context camera.FramingContext) error {
	targetDistance := eye.Sub(target).Len()
	relativeDistance := eye.Sub(context.Bounds.Center()).Len() / context.GetSize(context.Bounds)
	switch {
	case !(relativeDistance < maxEyeDistance) || math.IsInf(targetDistance, 0):
		return apperr.Invalid("the camera is more than %g scene diagonals from the scene: move it closer",
			maxEyeDistance)
	case !(targetDistance > 0):
		return apperr.Invalid("the camera's position equals its own target, %v: change one of them", target)
	case !(up.Len() > 0):
		return apperr.Invalid("up has no direction: give a non-zero vector such as [0, 1, 0]")
	}
	return nil
}

// resolveModelCamera resolves a camera that the model defines.
func resolveModelCamera(spec viewSpec, context camera.FramingContext) (camera.Camera, error) {
	projection, toWorld, err := context.PoseAt(spec.time).Camera(spec.camera.Name)
	if err != nil {
		return camera.Camera{}, err
	}
	eye, center := toWorld.Col(3).Vec3(), spec.subject.bounds.Center()
	targetDistance := max(center.Sub(eye).Len(), spec.subject.bounds.Diagonal(), math.SmallestNonzeroFloat32)

	c := camera.LookAt(eye, eye.Sub(toWorld.Col(2).Vec3().Mul(targetDistance)), toWorld.Col(1).Vec3())
	c.Orthographic = projection.Orthographic
	c.FOV = getOrDefault(spec.camera.FOV, mgl64.RadToDeg(projection.FOV))
	c.Height = getOrDefault(spec.camera.Height, projection.Height)
	c.Near = projection.Near
	c.Far = projection.Far
	return c.Orbit(center, spec.turntableAngle), nil
}

func getOrDefault[T any](optional *T, defaultValue T) T {
	if optional == nil {
		return defaultValue
	}
	return *optional
}
