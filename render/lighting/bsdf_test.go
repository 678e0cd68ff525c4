package lighting

import (
	"image"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/scene"
	"glimpse/scene/shape"
	"glimpse/shaders"
)

const (
	probeGridSize = 256
	// binsPerAxis is the resolution of the histogram of directions, in azimuth and in z.
	binsPerAxis = 8
)

var bsdfShader = shaders.From(os.DirFS("testdata"), "bsdf.comp", scene.AllMaterialFeatures.Macros()...)

type bsdfParameters struct {
	GridSize        int
	ViewDirection   mgl64.Vec3
	Normal          mgl64.Vec3
	ClearcoatNormal mgl64.Vec3
	Results         *gpu.Texture
}

// bsdfProbe is the output of one invocation of testdata/bsdf.comp.
type bsdfProbe struct {
	direction mgl32.Vec3 // uniformly distributed
	pdf       float32
	value     mgl32.Vec4

	sampledDirection mgl32.Vec3
	_                float32
	sampleWeight     mgl32.Vec4
}

// bsdfTestMaterials holds functions that modify a white, rough dielectric.
var bsdfTestMaterials = map[string]func(*scene.Material){
	"rough dielectric": func(*scene.Material) {},
	"glossy metal": func(material *scene.Material) {
		material.BaseColor = mgl32.Vec4{0.9, 0.6, 0.2, 1}
		material.Metallic = 1
		material.Roughness = 0.4
	},
	"clearcoat": func(material *scene.Material) {
		material.BaseColor = mgl32.Vec4{0.3, 0.05, 0.05, 1}
		material.Clearcoat = 1
		material.ClearcoatRoughness = 0.4
	},
	"sheen": func(material *scene.Material) {
		material.BaseColor = mgl32.Vec4{0, 0, 0.2, 1}
		material.SheenColor = mgl32.Vec3{1, 0.5, 0.2}
		material.SheenRoughness = 0.6
	},
	"anisotropic metal": func(material *scene.Material) {
		material.Metallic = 1
		material.Roughness = 0.4
		material.Anisotropy = 0.7
	},
	"iridescence": func(material *scene.Material) {
		material.BaseColor = mgl32.Vec4{0.1, 0.1, 0.1, 1}
		material.Roughness = 0.5
		material.Iridescence = 1
		material.IridescenceIOR = 1.8
	},
	"diffuse transmission": func(material *scene.Material) {
		material.DiffuseTransmission = 0.6
		material.DiffuseTransmissionColor = mgl32.Vec3{0.2, 0.9, 0.1}
	},
	"tinted specular with transmission": func(material *scene.Material) {
		material.Roughness = 0.5
		material.SpecularColor = mgl32.Vec3{1, 0.2, 0.5}
		material.IOR = 2
		material.Transmission = 0.7
	},
}

func TestBSDF_SampleAndPDFAgreeWithEvaluate(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		for name, modify := range bsdfTestMaterials {
			material := scene.NewMaterial(name)
			material.Metallic = 0
			modify(&material)

			for _, viewAngle := range []float64{10, 70} {
				probes := probeBSDF(t, context, material, viewAngle)
				if actual := computeHistogramError(probes); !(actual < 0.02) {
					t.Errorf("%s at %v degrees: the L1 distance between sampleBSDF and pdfBSDF is %.4f, expected 0",
						name, viewAngle, actual)
				}

				actual, expected := estimateAlbedo(probes)
				if !(expected.Len() > 0.05 && actual.Sub(expected).Len() < 0.01*expected.Len()) {
					t.Errorf("%s at %v degrees: the mean sample weight is %v, expected the integral %v",
						name, viewAngle, actual, expected)
				}
			}
		}
	})
}

func TestBSDF_WhiteMetalConservesEnergy(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		for _, roughness := range []float32{0.2, 0.5, 0.75, 1} {
			material := scene.NewMaterial("")
			material.Roughness = roughness
			for _, viewAngle := range []float64{0, 45, 75} {
				albedo, _ := estimateAlbedo(probeBSDF(t, context, material, viewAngle))
				if !(math.Abs(albedo.X()-1) < 0.02) {
					t.Errorf("the albedo at roughness %v and %v degrees is %.3f, expected 1",
						roughness, viewAngle, albedo.X())
				}
			}
		}
	})
}

// probeBSDF runs testdata/bsdf.comp for a view direction at viewAngle degrees from the normal.
func probeBSDF(t *testing.T, context *gpu.Context, material scene.Material, viewAngle float64) []bsdfProbe {
	model := shape.NewModel()
	shape.Add(model, "quad", shape.Quad(1, 1), material, mgl64.Ident4())
	deviceScene := gputest.UploadModel(t, context, model)

	arena := context.NewArena()
	defer arena.Release()
	probes := make([]bsdfProbe, probeGridSize*probeGridSize)
	results := arena.Buffer(len(gpu.Bytes(probes)))

	// The normal is on the equator of the grid, where its cells are nearly square.
	sine, cosine := math.Sincos(mgl64.DegToRad(viewAngle))
	parameters := bsdfParameters{
		GridSize:        probeGridSize,
		ViewDirection:   mgl64.Vec3{cosine, sine, 0},
		Normal:          mgl64.Vec3{1, 0, 0},
		ClearcoatNormal: mgl64.Vec3{1, 0.1, 0.2}.Normalize(),
		Results:         results.View(gpu.RGBA32F),
	}
	context.Dispatch2D(bsdfShader, image.Pt(probeGridSize, probeGridSize), gpu.Bind(parameters), deviceScene.Bindings)
	results.Read(gpu.Bytes(probes))
	return probes
}

// computeHistogramError returns the L1 distance between the histogram of the sampled directions and the integral of
// the pdf over each bin.
func computeHistogramError(probes []bsdfProbe) float64 {
	var differences [binsPerAxis * binsPerAxis]float64
	for _, probe := range probes {
		differences[findBin(probe.direction)] += 4 * math.Pi * float64(probe.pdf)
		differences[findBin(probe.sampledDirection)]--
	}

	distance := 0.0
	for _, difference := range differences {
		distance += math.Abs(difference)
	}
	return distance / float64(len(probes))
}

func findBin(direction mgl32.Vec3) int {
	quantize := func(value float64) int { return min(max(int((value+1)/2*binsPerAxis), 0), binsPerAxis-1) }
	azimuth := math.Atan2(float64(direction.Y()), float64(direction.X()))
	return quantize(float64(direction.Z()))*binsPerAxis + quantize(azimuth/math.Pi)
}

// estimateAlbedo integrates evaluateBSDF over the sphere in two ways.
func estimateAlbedo(probes []bsdfProbe) (byImportanceSampling, byQuadrature mgl64.Vec3) {
	for _, probe := range probes {
		for channel := range 3 {
			byImportanceSampling[channel] += float64(probe.sampleWeight[channel]) / float64(len(probes))
			byQuadrature[channel] += 4 * math.Pi * float64(probe.value[channel]) / float64(len(probes))
		}
	}
	return byImportanceSampling, byQuadrature
}
