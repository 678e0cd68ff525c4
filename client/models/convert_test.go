package models_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimpse/client/models"
)

const texturedCOLLADA = `<COLLADA version="1.4.1">
<library_images><image id="i"><init_from>%s</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>
<emission><color>  0 0 0 1 </color></emission><diffuse><texture texture="i" texcoord="uv"/></diffuse>
</phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
</technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>`

func writeCOLLADAModel(t *testing.T, textureURI string) (modelPath string) {
	t.Helper()
	directory := t.TempDir()
	if err := os.Mkdir(filepath.Join(directory, "kit"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"kit/a.dae": fmt.Sprintf(texturedCOLLADA, textureURI), "kit/wood.png": "inside", "outside.png": "outside",
	} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(directory, "kit/a.dae")
}

func TestGather_ConvertsAndReadsOnlyInsideTheRoot(t *testing.T) {
	for textureURI, expectedFileCount := range map[string]int{"wood.png": 2, "../outside.png": 1} {
		bundle, err := models.Gather(writeCOLLADAModel(t, textureURI))
		if err != nil {
			t.Fatal(err)
		}
		if len(bundle.Files) != expectedFileCount || !bytes.HasPrefix(bundle.Files[0].Data, []byte("glTF")) {
			t.Errorf("%s: read %q, expected a GLB and %d files in all", textureURI, bundle.Paths, expectedFileCount)
		}
		if actual := bundle.Files[0].Name; !strings.HasSuffix(actual, "a.dae.glb") {
			t.Errorf("%s: the model's name is %q, expected a.dae.glb", textureURI, actual)
		}
	}
}

func TestGather_ExplainsHowToInstallTheConverter(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := models.Gather(writeCOLLADAModel(t, "wood.png"))
	if err == nil || !strings.Contains(err.Error(), "apt install assimp-utils") {
		t.Errorf("error %v", err)
	}
}
