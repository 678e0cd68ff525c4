package accel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// addInstances adds the shared meshes, and makes a tree over their instances and the merged mesh the root.
func (s *structure) addInstances(tables *Tables, pose *scene.Pose, mergedBounds box) {
	instances := []instanceRecord{newInstanceRecord(mgl64.Ident4(), tables.root)}
	items := []item{{bounds: mergedBounds}}
	roots, space := map[*scene.Primitive]int32{}, s.scene.Space
	sceneSize := 1 / space.Scale
	sceneToWorld := mgl64.Translate3D(space.Center.Elem()).Mul4(mgl64.Scale3D(sceneSize, sceneSize, sceneSize))

	for _, drawIndex := range s.instancedDraws {
		draw := s.scene.Layout.Draws[drawIndex]
		worldToMesh, ok := invertAffine(pose.World[draw.Object])
		if !ok {
			continue
		}
		if _, ok := roots[draw.Primitive]; !ok {
			triangles := getPrimitiveTriangles(draw.Primitive)
			roots[draw.Primitive], _ = tables.appendMesh(s.sharedTrees[draw.Primitive], triangles)
		}
		instance := newInstanceRecord(worldToMesh.Mul4(sceneToWorld), roots[draw.Primitive])
		instance.firstID = s.scene.Draws[drawIndex].GetFirstTriangleID()
		instance.flags = s.getFlags(drawIndex)

		bounds := pose.DrawBounds(drawIndex)
		corner, opposite := toFloat32(space.FromWorld(bounds.Min)), toFloat32(space.FromWorld(bounds.Max))
		diagonal := newTriangleRecord(corner, opposite, opposite)
		items = append(items, item{bounds: diagonal.computeBounds(), index: int32(len(instances))})
		instances = append(instances, instance)
	}

	instanceTree := buildTree(items, 1)
	for _, index := range instanceTree.order {
		tables.instances = append(tables.instances, instances[index])
	}
	tables.root, _ = tables.appendNodes(instanceTree, 0, func(position int) box { return items[position].bounds })
}

// invertAffine returns the inverse of transform. If transform flattens one axis, it first restores a negligible
// thickness. It fails if the result of transform has no area.
func invertAffine(transform mgl64.Mat4) (mgl64.Mat4, bool) {
	const relativeThickness = 1e-6
	axes := [3]mgl64.Vec3{transform.Col(0).Vec3(), transform.Col(1).Vec3(), transform.Col(2).Vec3()}
	for axis := range axes {
		normal := axes[(axis+1)%3].Cross(axes[(axis+2)%3])
		if axes[axis].Len() == 0 && normal.Len() > 0 {
			axes[axis] = normal.Mul(relativeThickness / math.Sqrt(normal.Len()))
		}
	}
	determinant := axes[0].Dot(axes[1].Cross(axes[2]))
	if determinant == 0 {
		return transform, false
	}
	adjugate := mgl64.Mat3FromRows(axes[1].Cross(axes[2]), axes[2].Cross(axes[0]), axes[0].Cross(axes[1]))
	translation := mgl64.Translate3D(transform.Col(3).Vec3().Mul(-1).Elem())
	return adjugate.Mul(1 / determinant).Mat4().Mul4(translation), true
}

func newInstanceRecord(sceneToMesh mgl64.Mat4, root int32) instanceRecord {
	getRow := func(index int) mgl32.Vec4 {
		row := sceneToMesh.Row(index)
		return toFloat32(row.Vec3()).Vec4(float32(row.W()))
	}
	return instanceRecord{toMeshX: getRow(0), toMeshY: getRow(1), toMeshZ: getRow(2), root: root}
}
