package model_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/model"
	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
	"glimpse/scene"
)

const (
	asciiSTL = "solid part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nVERTEX 0 2 3e0\nendloop\n" +
		"endfacet\nendsolid part\n"
	plyHeader = "ply\nformat %s 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
		"element face 1\nproperty list uchar int vertex_indices\nend_header\n"
	triangleMesh = `<mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="2" z="3"/>
		</vertices><triangles><triangle v1="0" v2="1" v3="2" %s/></triangles></mesh>`
)

var trianglePositions = []float32{0, 0, 0, 1, 0, 0, 0, 2, 3}

func buildBinarySTL(header string, attribute uint16) []byte {
	paddedHeader := fmt.Appendf(nil, "%-80s", header)
	return modeltest.PackValues(paddedHeader, uint32(1), [3]float32{}, trianglePositions, attribute)
}

func buildBinaryPLY(encoding string, order binary.ByteOrder) []byte {
	data := modeltest.Must(binary.Append(fmt.Appendf(nil, plyHeader, encoding), order, trianglePositions))
	return modeltest.Must(binary.Append(append(data, 3), order, []int32{0, 1, 2}))
}

func formatModelPart(resources, triangleAttributes, items string) string {
	return `<model unit="meter"><resources>` + resources + `<object id="9">` +
		fmt.Sprintf(triangleMesh, triangleAttributes) + `</object></resources><build>` + items + `</build></model>`
}

func buildThreeMF(rootPart string, files ...vfs.File) []byte {
	return modeltest.BuildZip(append(files, vfs.File{Name: "3D/3dmodel.model", Data: []byte(rootPart)})...)
}

// buildTriangleFiles returns trianglePositions in each format.
func buildTriangleFiles() map[string][]byte {
	return map[string][]byte{
		"a.obj":      []byte("# comment\r\nv 0 0 0\r\nv 1. -0 +0\r\nv 0 2 \\\r\n .3e1\r\nf 1 2 -1 # last"),
		"ascii.stl":  []byte(asciiSTL),
		"binary.stl": buildBinarySTL("solid {", 0),
		"ascii.ply":  fmt.Appendf(nil, plyHeader+"0 0 0\n1 0 0\n0 2 3\n3 0 1 2\n", "ascii"),
		"little.ply": buildBinaryPLY("binary_little_endian", binary.LittleEndian),
		"big.ply":    buildBinaryPLY("binary_big_endian", binary.BigEndian),
		"a.3mf":      buildThreeMF(formatModelPart("", "", `<item objectid="9"/>`)),
	}
}

func TestLoad_EveryFormatByContentAndInZip(t *testing.T) {
	yUp := scene.Box{Max: mgl64.Vec3{1, 2, 3}}
	zUp := scene.Box{Min: mgl64.Vec3{0, 0, -2}, Max: mgl64.Vec3{1, 3, 0}}
	for name, data := range buildTriangleFiles() {
		t.Run(name, func(t *testing.T) {
			defaultBounds := yUp
			if strings.HasSuffix(name, ".stl") || strings.HasSuffix(name, ".3mf") {
				defaultBounds = zUp
			}
			for upAxis, expected := range map[string]scene.Box{"": defaultBounds, "y": yUp, "z": zUp} {
				for _, file := range [][]byte{data, modeltest.BuildZip(vfs.File{Name: name, Data: data})} {
					options := model.Options{Limits: modeltest.DefaultLimits, UpAxis: upAxis}
					loaded, _, err := model.Load(t.Context(), vfs.Bundle{{Data: file}}, options)
					if err != nil {
						t.Fatal(err)
					}
					modeltest.ExpectEqual(t, *loaded.Describe().Bounds, expected)
					modeltest.ExpectEqual(t, loaded.Warnings, nil)
					modeltest.ExpectEqual(t, len(loaded.Meshes[0].Primitives[0].Normals), 3)
				}
			}

			lim := modeltest.DefaultLimits
			lim.MaxTriangles = 0
			_, _, err := model.Load(t.Context(), vfs.Bundle{{Data: data}}, model.Options{Limits: lim})
			modeltest.ExpectError(t, err, apperr.LimitExceeded, "--max-triangles")
		})
	}
}

func TestLoad_ErrorsNameTheLineOrOffset(t *testing.T) {
	files := buildTriangleFiles()
	invalidPLY := bytes.Replace(files["ascii.ply"], []byte("1 2\n"), []byte("1 7"), 1)
	for fragment, data := range map[string][]byte{
		`line 2: "x" is not a number`:               []byte("v 0 0 0\nv 1 x 0\n"),
		"line 2: index 2 is out of range":           []byte("v 0 0 0\nf 1 2 1\n"),
		`line 2: "1/a" is not a vertex reference`:   []byte("v 0 0 0\nf 1/a 1 1\n"),
		`line 5: "?" is not a number`:               []byte(strings.Replace(asciiSTL, "vertex 1", "vertex ?", 1)),
		"line 13: face 0: index 7 is out of range":  invalidPLY,
		"byte 217: face 0: the PLY is cut short":    files["little.ply"][:217],
		"line 2: <triangle>: the attribute p1":      buildThreeMF(formatModelPart("", `p1="x"`, "")),
		"object 4 is missing":                       buildThreeMF(formatModelPart("", "", `<item objectid="4"/>`)),
		`"glimpse render FILE"`:                     []byte("Kaydara FBX Binary  \x00"),
		"the server does not read FBX or COLLADA (": modeltest.BuildZip(vfs.File{Name: "a.dae"}),
	} {
		modeltest.ExpectLoadError(t, data, apperr.InvalidInput, fragment)
	}
}

func TestLoad_Colors(t *testing.T) {
	const coloredPLY = "ply\nformat ascii 1.0\nelement vertex 1\n" +
		"property float x\nproperty float y\nproperty float z\n" +
		"property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n0 0 0 255 0 0"
	const item = `<item objectid="9"/>`
	for name, data := range map[string][]byte{
		"OBJ":            []byte("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3"),
		"OBJ to 255":     []byte("v 0 0 0 255 0 0"),
		"PLY":            []byte(coloredPLY),
		"VisCAM STL":     buildBinarySTL("", 0xfc00),
		"Magics STL":     buildBinarySTL("COLOR=\x00\x00\xff\xff", 0x001f),
		"Magics default": buildBinarySTL("COLOR=\xff\x00\x00\xff", 0x8000),
		"3MF color": buildThreeMF(formatModelPart(
			`<m:colorgroup id="1"><m:color color="#000000"/><m:color color="#FF0000"/></m:colorgroup>`,
			`pid="1" p1="1"`, item)),
		"3MF material": buildThreeMF(formatModelPart(
			`<basematerials id="1"><base displaycolor="#ff0000ff"/></basematerials>`, `pid="1" p1="0"`, item)),
	} {
		loaded := modeltest.LoadFile(t, data)
		primitive := loaded.Meshes[0].Primitives[0]
		actual := loaded.Materials[primitive.Material].BaseColor
		if primitive.Colors != nil {
			actual = mgl32.Diag4(actual).Mul4x1(primitive.Colors[0])
		}
		if !actual.ApproxEqual(mgl32.Vec4{1, 0, 0, 1}) {
			t.Errorf("%s: the color is %v, expected red", name, actual)
		}
	}
}

func TestLoad_OBJMaterials(t *testing.T) {
	loaded := modeltest.LoadBundle(t, vfs.Bundle{
		{Name: "a.obj", Data: []byte("mtllib lib/a b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nvn 0 0 1\n" +
			"o first\nusemtl wood\nf 1/1/1 2/1/1 3/1/1\no second\nusemtl glass\nf 1 2 3\nl 1 2")},
		{Name: "lib/a b.mtl", Data: []byte("newmtl wood\nmap_Kd -s 2 2 -clamp on maps\\a b.png\nmap_Pr rough.png\n" +
			"newmtl glass\nKd 0 1 0\nd 0.5\nPm 0.25\nnewmtl unused\nmap_Kd missing.png")},
		{Name: "lib/maps/a b.png", Data: modeltest.EncodeGrayPNG(2, 9)},
		{Name: "lib/rough.png", Data: modeltest.EncodeGrayPNG(1, 70)},
	})
	modeltest.ExpectEqual(t, loaded.Warnings, nil)
	modeltest.ExpectEqual(t, loaded.Describe().Nodes, []string{"first", "second"})
	modeltest.ExpectEqual(t, loaded.Describe().Counts.Triangles, 4)
	modeltest.ExpectEqual(t, loaded.Meshes[0].Primitives[0].UVs[0][0], mgl32.Vec2{0, 0.75})
	modeltest.ExpectEqual(t, loaded.Meshes[1].Primitives[0].Normals[0], mgl32.Vec3{0, 0, 1})

	wood, glass := loaded.Materials[0], loaded.Materials[1]
	modeltest.ExpectEqual(t, wood.Textures[scene.BaseColorMap].Transform, mgl32.Mat3{2, 0, 0, 0, 2, 0, 0, -1, 1})
	roughnessImage := loaded.Images[wood.Textures[scene.MetallicRoughnessMap].Image]
	modeltest.ExpectEqual(t, roughnessImage.Pix, []byte{255, 70, 255, 255})
	modeltest.ExpectEqual(t, glass.BaseColor, mgl32.Vec4{0, 1, 0, 0.5})
	modeltest.ExpectEqual(t, glass.Metallic, 0.25)
}

func TestLoad_ThreeMFComponentsAndUnits(t *testing.T) {
	loaded := modeltest.LoadFile(t, buildThreeMF(`<model unit="centimeter"><resources><object id="1"><components>
		<component p:path="/3D/b.model" objectid="9"/>
		<component p:path="/3D/b.model" objectid="9" transform="1 0 0 0 1 0 0 0 1 99 0 0"/>
		</components></object></resources><build><item objectid="1"/></build></model>`,
		vfs.File{Name: "3D/b.model", Data: []byte(formatModelPart("", "", ""))}))
	modeltest.ExpectEqual(t, len(loaded.Meshes), 1)
	if actual := loaded.Describe().Bounds.Max; !actual.ApproxEqual(mgl64.Vec3{1, 0.03, 0}) {
		t.Errorf("the bounds end at %v", actual)
	}
}

// A star-shaped polygon is simple, so its triangles must all face the same way.
func TestLoad_ConcavePolygons(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for cornerCount := 4; cornerCount < 200; cornerCount++ {
		data, face := []byte{}, []byte("f")
		for i := range cornerCount {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(cornerCount))
			radius := 0.1 + random.Float64()
			data = fmt.Appendf(data, "v %f 0 %f\n", radius*sin, radius*cos)
			face = fmt.Appendf(face, " %d", i+1)
		}
		primitive := modeltest.LoadFile(t, append(data, face...)).Meshes[0].Primitives[0]
		modeltest.ExpectEqual(t, len(primitive.Indices), 3*(cornerCount-2))
		if slices.ContainsFunc(primitive.Normals, func(normal mgl32.Vec3) bool { return normal.Y() < 0 }) {
			t.Errorf("a polygon of %d corners has a flipped triangle", cornerCount)
		}
	}
}

func TestLoad_NormalsFollowTheCreaseAngle(t *testing.T) {
	for foldDegrees, expectedVertexCount := range map[float64]int{0: 4, 28: 4, 32: 6, 90: 6} {
		sin, cos := math.Sincos(mgl64.DegToRad(foldDegrees))
		data := fmt.Appendf(nil, "v 0 0 0\nv 0 1 0\nv -1 0 0\nv %f 0 %f\nf 1 2 3\nf 2 1 4", cos, sin)
		modeltest.ExpectEqual(t, len(modeltest.LoadFile(t, data).Meshes[0].Primitives[0].Normals), expectedVertexCount)
	}
}

func TestLoad_PointSizeFollowsTheSpacing(t *testing.T) {
	var data []byte
	for i := range 100 * 100 {
		data = fmt.Appendf(data, "v %d %d 0\n", 4_000_000+i%100, i/100)
	}
	bounds := modeltest.LoadFile(t, data).Describe().Bounds
	if radius := 4_000_000 - bounds.Min.X(); radius < 0.7 || radius > 1 {
		t.Errorf("the radius is %v for a spacing of 1", radius)
	}
}

var fuzzLimits = limits.Limits{
	MaxUnpacked: 1 << 22, MaxTriangles: 10_000, MaxNodes: 1000, MaxTextureSide: 256, MaxTexels: 1 << 16,
}
