package effects

import (
	"fmt"
	"slices"

	"glimpse/render/effects/xray"
	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene"
)

var xrayDescriptor = Descriptor{
	Name:        "xray",
	Stages:      xray.Stages,
	GetDefaults: getXRayDefaults,
	New:         newXRayEffect,
}

var (
	xrayMaterials = map[string]xray.Material{
		"flat":      xray.MaterialFlat,
		"fresnel":   xray.MaterialFresnel,
		"lava_lamp": xray.MaterialLavaLamp,
	}
	xrayNoiseMappings = map[string]xray.NoiseMapping{
		"polar":  xray.MappingPolar,
		"planar": xray.MappingPlanar,
		"solid":  xray.MappingSolid,
		"uv":     xray.MappingUV,
	}
)

// xrayEffect adds the resolved parameters to the effect's report.
type xrayEffect struct {
	*xray.XRay
	parameters request.XRay
}

type xrayReport struct {
	Parameters request.XRay `json:"parameters"`
	xray.Report
}

func (e xrayEffect) Report() any {
	return xrayReport{Parameters: e.parameters, Report: e.XRay.Report()}
}

func getXRayDefaults(r request.Request) (Defaults, bool) {
	if r.Effects.XRay == nil {
		return Defaults{}, false
	}
	groups := convertXRayGroups(*r.Effects.XRay)
	time, duration := xray.GetTimeline(groups)
	return Defaults{
		Request:  newEmissiveDefaults(),
		Time:     time,
		Duration: duration,
		ChooseViewpoint: func(pose *scene.Pose, viewpoint scene.Viewpoint) scene.Viewpoint {
			return xray.ChooseViewpoint(pose, groups, viewpoint)
		},
	}, true
}

func newXRayEffect(context Context) (frame.Effect, error) {
	parameters := *context.Request.Effects.XRay
	settings := xray.Settings{Groups: convertXRayGroups(parameters), Dim: *parameters.Dim}
	for _, effect := range context.Previous {
		if scan, ok := effect.(scannerEffect); ok {
			settings.Scan = scan.Scanner
		}
	}

	effect, err := xray.New(context.Plan, settings)
	if err != nil {
		return nil, err
	}
	resolved := request.XRay{Dim: parameters.Dim, Groups: resolveXRayGroups(parameters)}
	return xrayEffect{XRay: effect, parameters: resolved}, nil
}

// resolveXRayGroups returns the groups with every default applied. The outer fields form a last group if they have
// targets, or if there is no other group.
func resolveXRayGroups(parameters request.XRay) []request.XRayGroup {
	outer := request.WithDefaults(parameters.XRayGroup)
	groups := slices.Clone(parameters.Groups)
	if len(groups) == 0 || len(outer.Targets) > 0 {
		groups = append(groups, outer)
	}
	for index := range groups {
		request.MergeDefaults(&groups[index], outer)
		applyXRayMaterialDefaults(&groups[index])
	}
	return groups
}

// applyXRayMaterialDefaults sets the fields whose defaults depend on the material or the band.
func applyXRayMaterialDefaults(group *request.XRayGroup) {
	defaults := request.XRayGroup{Color: "#ff0000", Intensity: new(12.0), Thickness: new(0.15)}
	if group.Material == "flat" {
		defaults.Color = "#ffffff"
		defaults.Intensity = new(1.0)
		group.Fill = new(0.0)
		group.OutlineWidth = new(0.0)
	}
	if group.Band == "classic" {
		defaults.Thickness = new(0.05)
	}
	request.MergeDefaults(group, defaults)
}

func convertXRayGroups(parameters request.XRay) []xray.Group {
	var groups []xray.Group
	for index, group := range resolveXRayGroups(parameters) {
		fieldPath := "targets"
		if index < len(parameters.Groups) {
			fieldPath = fmt.Sprintf("groups[%d].targets", index)
		}
		groups = append(groups, xray.Group{
			Selector:          group.Targets,
			SelectorFieldPath: fieldPath,
			Style:             convertXRayStyle(group),
			IsRevealedByScan:  group.Reveal == "scanner",
		})
	}
	return groups
}

func convertXRayStyle(group request.XRayGroup) xray.Style {
	return xray.Style{
		Material:       xrayMaterials[group.Material],
		Color:          group.Color.Linear(),
		Intensity:      *group.Intensity,
		Opacity:        *group.Opacity,
		Fill:           *group.Fill,
		OutlineWidth:   *group.OutlineWidth,
		FresnelPower:   *group.FresnelPower,
		ShowsAllLayers: group.Layers == "all",
		NoiseMapping:   xrayNoiseMappings[group.NoiseMapping],
		NoiseScale:     *group.NoiseScale,
		Speed:          *group.Speed,
		Thickness:      *group.Thickness,
		HasClassicBand: group.Band == "classic",
	}
}
