package gltf

import (
	"strconv"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/scene"
)

var (
	jointsFormat  = accessorFormat{componentCount: 4}
	weightsFormat = accessorFormat{componentCount: 4, forceNormalize: true}
	matrixFormat  = accessorFormat{componentCount: 16, requireFinite: true}
)

// influenceCacheKey identifies the JOINTS_n and WEIGHTS_n attributes of a primitive.
type influenceCacheKey struct {
	vertexCount     int
	setCount        int
	joints, weights [maxAttributeSets]jsonInt
}

// readInfluences returns the normalized JOINTS_n and WEIGHTS_n attributes, up to the first incomplete pair.
func (p *primitiveReader) readInfluences() []scene.Influences {
	key := influenceCacheKey{vertexCount: p.vertexCount}
	for set := range maxAttributeSets {
		joints, hasJoints := p.def.Attributes["JOINTS_"+strconv.Itoa(set)]
		weights, hasWeights := p.def.Attributes["WEIGHTS_"+strconv.Itoa(set)]
		if !hasJoints || !hasWeights {
			break
		}
		key.joints[set] = joints
		key.weights[set] = weights
		key.setCount++
	}
	if p.err != nil || key.setCount == 0 {
		return nil
	}

	// The accessors do not identify the data of a Draco mesh, so it is not cached.
	if p.dracoMesh != nil {
		return p.decodeInfluences(key.setCount)
	}
	sets, err := p.influenceCache.getOrCompute(key, func() ([]scene.Influences, error) {
		sets := p.decodeInfluences(key.setCount)
		return sets, p.err
	})
	p.err = err
	return sets
}

func (p *primitiveReader) decodeInfluences(setCount int) []scene.Influences {
	sets := make([]scene.Influences, setCount)
	for i := range sets {
		sets[i].Joints = p.readAttribute[mgl32.Vec4]("JOINTS_"+strconv.Itoa(i), jointsFormat, p.readFloats)
		sets[i].Weights = p.readAttribute[mgl32.Vec4]("WEIGHTS_"+strconv.Itoa(i), weightsFormat, p.readFloats)
	}
	if p.err != nil {
		return nil
	}
	importer.NormalizeWeights(sets)
	return sets
}

func (r *reader) newSkinJobs() []importer.Job {
	skins, jobs := newConversionJobs("skins", r.doc.Skins, r.readSkin)
	r.model.Skins = skins
	for i, job := range jobs {
		if !r.isSkinUsed[i] {
			jobs[i] = func() error { return r.downgradeError(job(), "no node uses the skin") }
		}
	}
	return jobs
}

func (r *reader) readSkin(def *skinDef) (scene.Skin, error) {
	joints, err := convertIndices("joints", def.Joints, "nodes", len(r.doc.Nodes))
	if err != nil {
		return scene.Skin{}, err
	}
	stored, err := r.readMatrices(def.InverseBindMatrices, len(joints))
	if err != nil {
		return scene.Skin{}, withProperty("inverseBindMatrices", err)
	}
	if err := r.session.Budget.Reserve(int(unsafe.Sizeof(mgl64.Mat4{})) * len(joints)); err != nil {
		return scene.Skin{}, err
	}

	inverseBind := make([]mgl64.Mat4, len(joints))
	for i := range inverseBind {
		matrix := mgl64.Ident4()
		if stored != nil {
			matrix = mgl64.Mat4(toFloat64s(stored[i][:]))
		}
		inverseBind[i] = makeAffine(matrix)
	}
	return scene.Skin{Joints: joints, InverseBind: inverseBind}, nil
}

// readMatrices returns at least jointCount matrices, or nil if accessor is nil.
func (r *reader) readMatrices(accessor *jsonInt, jointCount int) ([]mgl32.Mat4, error) {
	if accessor == nil {
		return nil, nil
	}
	values, err := r.getSharedFloats(*accessor, matrixFormat)
	if err != nil {
		return nil, err
	}
	matrices := importer.CastSlice[mgl32.Mat4](values)
	if len(matrices) < jointCount {
		return nil, apperr.Invalid("there are %d matrices for %d joints", len(matrices), jointCount)
	}
	return matrices, nil
}
