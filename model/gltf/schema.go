package gltf

import "encoding/json/jsontext"

// The types with the suffix Def mirror the parts of the glTF JSON schema that this package reads and writes. A property
// whose default is not the zero value is a pointer, which is nil if the property is absent.

type document struct {
	Asset struct {
		Version    string `json:"version"`
		MinVersion string `json:"minVersion,omitzero"`
		Generator  string `json:"generator,omitzero"`
	} `json:"asset"`
	ExtensionsUsed     []string        `json:"extensionsUsed,omitzero"`
	ExtensionsRequired []string        `json:"extensionsRequired,omitzero"`
	Scene              jsonInt         `json:"scene,omitzero"`
	Scenes             []sceneDef      `json:"scenes,omitzero"`
	Nodes              []nodeDef       `json:"nodes,omitzero"`
	Meshes             []meshDef       `json:"meshes,omitzero"`
	Skins              []skinDef       `json:"skins,omitzero"`
	Animations         []animationDef  `json:"animations,omitzero"`
	Cameras            []cameraDef     `json:"cameras,omitzero"`
	Materials          []materialDef   `json:"materials,omitzero"`
	Textures           []textureDef    `json:"textures,omitzero"`
	Samplers           []samplerDef    `json:"samplers,omitzero"`
	Images             []imageDef      `json:"images,omitzero"`
	Accessors          []accessorDef   `json:"accessors,omitzero"`
	BufferViews        []bufferViewDef `json:"bufferViews,omitzero"`
	Buffers            []bufferDef     `json:"buffers,omitzero"`
	Extensions         struct {
		LightsPunctual struct {
			Lights []lightDef `json:"lights"`
		} `json:"KHR_lights_punctual,omitzero"`
		Variants struct {
			Variants []variantDef `json:"variants"`
		} `json:"KHR_materials_variants,omitzero"`
		RelativeToCenter struct {
			Center *[3]float64 `json:"center"`
		} `json:"CESIUM_RTC,omitzero"`
	} `json:"extensions,omitzero"`
}

type variantDef struct {
	Name string `json:"name"`
}

type sceneDef struct {
	Name  string    `json:"name,omitzero"`
	Nodes []jsonInt `json:"nodes,omitzero"`
}

type nodeDef struct {
	Name        string         `json:"name,omitzero"`
	Extras      jsontext.Value `json:"extras,omitzero"`
	Children    []jsonInt      `json:"children,omitzero"`
	Mesh        *jsonInt       `json:"mesh,omitzero"`
	Skin        *jsonInt       `json:"skin,omitzero"`
	Camera      *jsonInt       `json:"camera,omitzero"`
	Matrix      *[16]float64   `json:"matrix,omitzero"`
	Translation *[3]float64    `json:"translation,omitzero"`
	Rotation    *[4]float64    `json:"rotation,omitzero"`
	Scale       *[3]float64    `json:"scale,omitzero"`
	Weights     []float64      `json:"weights,omitzero"`
	Extensions  struct {
		LightsPunctual struct {
			Light *jsonInt `json:"light"`
		} `json:"KHR_lights_punctual,omitzero"`
		Instancing struct {
			Attributes attributeMap `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing,omitzero"`
		Visibility struct {
			Visible *bool `json:"visible"`
		} `json:"KHR_node_visibility,omitzero"`
	} `json:"extensions,omitzero"`
}

// attributeMap maps an attribute name, such as POSITION, to an accessor index.
type attributeMap map[string]jsonInt

type meshDef struct {
	Name       string         `json:"name,omitzero"`
	Extras     jsontext.Value `json:"extras,omitzero"`
	Primitives []primitiveDef `json:"primitives"`
	Weights    []float64      `json:"weights,omitzero"`
}

type primitiveDef struct {
	Attributes attributeMap   `json:"attributes"`
	Indices    *jsonInt       `json:"indices,omitzero"`
	Material   *jsonInt       `json:"material,omitzero"`
	Mode       *jsonInt       `json:"mode,omitzero"`
	Targets    []attributeMap `json:"targets,omitzero"`
	Extensions struct {
		Draco    *dracoDef `json:"KHR_draco_mesh_compression,omitzero"`
		Variants struct {
			Mappings []variantMappingDef `json:"mappings"`
		} `json:"KHR_materials_variants,omitzero"`
	} `json:"extensions,omitzero"`
}

type dracoDef struct {
	BufferView jsonInt      `json:"bufferView"`
	Attributes attributeMap `json:"attributes"`
}

type variantMappingDef struct {
	Material jsonInt   `json:"material"`
	Variants []jsonInt `json:"variants"`
}

type skinDef struct {
	Joints              []jsonInt `json:"joints"`
	InverseBindMatrices *jsonInt  `json:"inverseBindMatrices,omitzero"`
}

type animationDef struct {
	Name     string                `json:"name,omitzero"`
	Channels []channelDef          `json:"channels"`
	Samplers []animationSamplerDef `json:"samplers"`

	err error // see newDeferredUnmarshaler
}

type channelDef struct {
	Sampler jsonInt          `json:"sampler"`
	Target  channelTargetDef `json:"target"`
}

type channelTargetDef struct {
	Node       *jsonInt `json:"node"`
	Path       string   `json:"path"`
	Extensions struct {
		Pointer struct {
			Pointer string `json:"pointer"`
		} `json:"KHR_animation_pointer,omitzero"`
	} `json:"extensions,omitzero"`

	resolved *pointerTarget // set by resolvePointer
}

type animationSamplerDef struct {
	Input         jsonInt `json:"input"`
	Output        jsonInt `json:"output"`
	Interpolation string  `json:"interpolation,omitzero"`
}

type cameraDef struct {
	Name         string        `json:"name,omitzero"`
	Type         string        `json:"type"`
	Perspective  projectionDef `json:"perspective,omitzero"`
	Orthographic projectionDef `json:"orthographic,omitzero"`
}

// projectionDef has the properties of both a perspective and an orthographic camera.
type projectionDef struct {
	YFov  float64 `json:"yfov,omitzero"`
	XMag  float64 `json:"xmag,omitzero"`
	YMag  float64 `json:"ymag,omitzero"`
	ZNear float64 `json:"znear"`
	ZFar  float64 `json:"zfar,omitzero"`
}

type lightDef struct {
	Type      string      `json:"type"`
	Color     *[3]float64 `json:"color,omitzero"`
	Intensity *float64    `json:"intensity,omitzero"`
	Range     float64     `json:"range,omitzero"`
	Spot      struct {
		InnerConeAngle float64  `json:"innerConeAngle"`
		OuterConeAngle *float64 `json:"outerConeAngle"`
	} `json:"spot,omitzero"`
}
