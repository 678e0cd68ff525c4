package model_test

import (
	"slices"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/model"
	"glimpse/model/importer"
	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
)

// checkLoadOrClientError checks that a bundle either loads to consistent primitives or causes a client error.
func checkLoadOrClientError(t *testing.T, bundle vfs.Bundle) {
	loaded, _, err := model.Load(t.Context(), bundle, model.Options{Limits: fuzzLimits})
	if err != nil {
		if apperr.KindOf(err) == apperr.Internal {
			t.Fatalf("not a client error: %v", err)
		}
		return
	}
	for _, mesh := range loaded.Meshes {
		for _, p := range mesh.Primitives {
			count := len(p.Positions)
			isConsistent := int(slices.Max(p.Indices)) < count && p.Material < len(loaded.Materials) &&
				(p.Normals == nil || len(p.Normals) == count) && (p.Colors == nil || len(p.Colors) == count) &&
				(p.UVs == nil || len(p.UVs[0]) == count)
			numbers := importer.CastSlice[float32](slices.Concat(p.Positions, p.Normals))
			if !isConsistent || importer.ContainsNonFinite(numbers) {
				t.Fatalf("inconsistent primitive: %+v", p)
			}
		}
	}
	loaded.Describe()
}

func FuzzLoadMeshFormats(f *testing.F) {
	library := []byte("newmtl a\nKd 1 0 0\nmap_Kd -o 1 1 a.png\nmap_d a.png\nbump -bm 2 a.png\nmap_Pm a.png")
	for _, data := range buildTriangleFiles() {
		f.Add(data, library)
	}
	f.Add([]byte("mtllib a.mtl\nv 0 0 0 1 1 1\nv 2 0 0\nv 1 1 0\nv 1 3 0\nv 5 5 5\nvt 0 1\nvn 0 0 1\ng a\nusemtl a\n"+
		"f 1/1/1 2/1/1 4//1 3\nl 1 2 3\no b\np 1\nf 1 2 5"), library)
	f.Add([]byte("ply\nformat ascii 1.0\ncomment TextureFile a.png\ncomment TextureFile a.png\nelement vertex 3\n"+
		"property float x\nproperty float y\nproperty float z\nelement face 1\n"+
		"property list uchar int vertex_indices\nproperty list uchar float texcoord\nproperty int texnumber\n"+
		"end_header\n0 0 0 1 0 0 0 1 0 3 0 1 2 2 0 1 1"), library)
	f.Fuzz(func(t *testing.T, data, library []byte) {
		image := vfs.File{Name: "a.png", Data: modeltest.EncodeGrayPNG(2, 9)}
		checkLoadOrClientError(t, vfs.Bundle{{Data: data}, {Name: "a.mtl", Data: library}, image})
	})
}

// FuzzLoadThreeMF mutates the XML, which mutations of the compressed file do not reach.
func FuzzLoadThreeMF(f *testing.F) {
	f.Add(formatModelPart(`<texture2d id="1" path="/a.png"/><texture2dgroup id="2" texid="1"><tex2coord u="1" v="0"/>
		</texture2dgroup><colorgroup id="3"><color color="#102030"/></colorgroup><multiproperties id="4" pids="3 2">
		<multi pindices="0 0"/></multiproperties><object id="5"><component objectid="9"/></object>`,
		`pid="4" p1="0"`, `<item objectid="5" transform="1 0 0 0 1 0 0 0 1 0 0 0"/>`))
	f.Fuzz(func(t *testing.T, part string) {
		image := vfs.File{Name: "a.png", Data: modeltest.EncodeGrayPNG(2, 9)}
		checkLoadOrClientError(t, vfs.Bundle{{Data: buildThreeMF(part, image)}})
	})
}
