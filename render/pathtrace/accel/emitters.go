package accel

import (
	"slices"

	"glimpse/scene"
)

// maxEmitterCount is the number of emissive triangles beyond which none is listed, since float32 cannot tell their
// cumulative probabilities apart. Rays that hit them still collect their light.
const maxEmitterCount = 1 << 20

// getEmissiveStrength returns the weight of a unit of emissive area. pathtrace/light_sampling.glsl uses the same.
func (s *structure) getEmissiveStrength(pose *scene.Pose, drawIndex int) float64 {
	draw := pose.Layout.Draws[drawIndex]
	material := pose.GetMaterial(pose.Layout.Objects[draw.Object].Placement, draw.Material)
	if material.Unlit || s.isEnclosure[drawIndex] {
		return 0
	}
	return float64(max(material.Emissive[0], material.Emissive[1], material.Emissive[2]))
}

// listEmissiveDraws returns the draws that are sampled as lights.
func (s *structure) listEmissiveDraws(pose *scene.Pose) []int {
	var draws []int
	triangleCount := 0
	for _, draw := range slices.Concat(s.mergedDraws, s.instancedDraws) {
		if s.getEmissiveStrength(pose, draw) > 0 {
			draws = append(draws, draw)
			triangleCount += countTriangles(s.scene.Layout.Draws[draw].Primitive)
		}
	}
	if triangleCount > maxEmitterCount {
		return nil
	}
	return draws
}

// addEmitters lists the emissive triangles, with probabilities proportional to area times strength.
func (s *structure) addEmitters(tables *Tables, pose *scene.Pose) {
	var cumulativePowers []float64
	for _, draw := range s.listEmissiveDraws(pose) {
		triangles := make([]triangleRecord, countTriangles(s.scene.Layout.Draws[draw].Primitive))
		s.poseTriangles(triangles, pose, draw)
		strength := s.getEmissiveStrength(pose, draw)
		for _, triangle := range triangles {
			if area := float64(triangle.edge1.Cross(triangle.edge2).Len()) / 2; area > 0 {
				tables.emitterPower += strength * area
				cumulativePowers = append(cumulativePowers, tables.emitterPower)
				tables.emitters = append(tables.emitters, emitterRecord{id: triangle.id})
			}
		}
	}
	for index, power := range cumulativePowers {
		tables.emitters[index].cumulativeProbability = float32(power / tables.emitterPower)
	}
}
