package valley

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/parallel"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const (
	terrainRadius = 330 // the edge is behind the ring of mountains
	sectorCount   = 296
)

// terrainGrid is a polar grid around the origin. Its vertices are densest near the origin and toward -Z, where the
// default camera looks. Its UVs follow the grid, so a texture has the same distribution of texels.
type terrainGrid struct {
	surface   scene.Primitive
	ringCount int
	reliefs   []float64 // erosion relief of each vertex
}

func addTerrain(model *scene.Model, normalMap *scene.Texture) {
	grid := newTerrainGrid()
	colorMap := grid.addColorTexture(model)
	colorMap.UVSet = 1
	colorMap.WrapT = scene.Clamp

	material := procedural.NewDielectric("terrain", procedural.White, 1)
	material.Textures[scene.BaseColorMap] = colorMap
	material.Textures[scene.NormalMap] = normalMap

	// The tiles of the normal map grow with distance, so that its detail is visible both nearby and on the mountains.
	surface := grid.surface
	tiledUVs := shape.MapVertices(surface, func(position, _ vec3) mgl32.Vec2 {
		x, _, z := position.Elem()
		tileSize := 2.2 * math.Sqrt(1+math.Hypot(x, z)/4)
		return mgl32.Vec2{float32(x / tileSize), float32(z / tileSize)}
	})
	surface.UVs = [][]mgl32.Vec2{tiledUVs, surface.UVs[0]}
	shape.Add(model, material.Name, surface, material, mgl64.Ident4())
}

func newTerrainGrid() *terrainGrid {
	radii := computeRingRadii()
	grid := &terrainGrid{ringCount: len(radii) - 1}
	grid.surface = shape.Sheet(sectorCount, grid.ringCount, func(u, v float64) vec3 {
		signedU := 2*u - 1
		sin, cos := math.Sincos(math.Pi * signedU * (0.32 + 0.68*math.Pow(signedU, 6)))
		radius := radii[int(math.Round(v*float64(grid.ringCount)))]
		x, z := -radius*sin, -radius*cos

		height, relief := computeTerrain(x, z)
		grid.reliefs = append(grid.reliefs, relief)
		return vec3{x, height, z}
	})
	return grid
}

// computeRingRadii returns radii from 0 to at least terrainRadius, with increasing spacing.
func computeRingRadii() []float64 {
	radius := 0.0
	radii := []float64{radius}
	for radius < terrainRadius {
		radius += min(0.16+0.022*radius, 1.5+0.003*radius)
		radii = append(radii, radius)
	}
	return radii
}

func (g *terrainGrid) addColorTexture(model *scene.Model) *scene.Texture {
	const size, rowsPerTask = 1024, 16
	colors := make([]vec3, size*size)
	parallel.For(len(colors), rowsPerTask*size, func(start, end int) {
		for i := start; i < end; i++ {
			u := (float64(i%size) + 0.5) / size
			v := (float64(i/size) + 0.5) / size
			colors[i] = computeGroundColor(g.interpolate(u, v))
		}
	})
	return procedural.AddTexture(model, size, func(x, y int) vec3 { return colors[y*size+x] })
}

// interpolate returns the bilinearly interpolated vertex attributes at (u, v).
func (g *terrainGrid) interpolate(u, v float64) (position vec3, normalY, relief float64) {
	sector, s := math.Modf(u * sectorCount)
	ring, t := math.Modf(v * float64(g.ringCount))
	for corner, weight := range [4]float64{(1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t} {
		vertex := (int(ring)+corner/2)*(sectorCount+1) + int(sector) + corner%2
		vertexPosition, vertexNormal := shape.Vertex(g.surface, vertex)
		position = position.Add(vertexPosition.Mul(weight))
		normalY += weight * vertexNormal.Y()
		relief += weight * g.reliefs[vertex]
	}
	return position, normalY, relief
}
