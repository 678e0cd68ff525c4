// Package cycles describes a render by Blender Cycles, and compares images with its result.
package cycles

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
)

// PathVariable belongs in Blender's environment, because Blender takes its Python from PATH.
const PathVariable = "PATH=/usr/bin:/bin"

// Job is one view of one model under an environment map.
type Job struct {
	ModelPath       string
	EnvironmentPath string
	OutputPath      string
	Size            [2]int
	Position        [3]float64
	Target          [3]float64
	FOV             float64 // vertical, in degrees
	SampleCount     int     // also the seed, so that no image shares samples with its reference
}

// BuildCommandLine returns the program and arguments that run the job through the script in peersDirectory.
func (j Job) BuildCommandLine(peersDirectory string) []string {
	script := filepath.Join(peersDirectory, "cycles_peer.py")
	args := []string{
		"blender", "-b", "--factory-startup", "-P", script, "--", j.ModelPath,
		"--environment", j.EnvironmentPath,
		"--out", j.OutputPath,
		"--size", fmt.Sprintf("%dx%d", j.Size[0], j.Size[1]),
		"--fov", fmt.Sprint(j.FOV),
		"--samples", fmt.Sprint(j.SampleCount),
		"--seed", fmt.Sprint(j.SampleCount),
	}
	args = appendVector(args, "--position", j.Position)
	return appendVector(args, "--target", j.Target)
}

// appendVector avoids an exponent, with which Python's argparse takes a negative number for an option.
func appendVector(args []string, option string, vector [3]float64) []string {
	args = append(args, option)
	for _, value := range vector {
		args = append(args, fmt.Sprintf("%.9f", value))
	}
	return args
}

// ComputeMeanError returns the mean absolute difference of the color channels, from 0 to 255, over the pixels that are
// opaque in both images.
func ComputeMeanError(a, b image.Image) float64 {
	var total, count float64
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			first := color.NRGBAModel.Convert(a.At(x, y)).(color.NRGBA)
			second := color.NRGBAModel.Convert(b.At(x, y)).(color.NRGBA)
			if first.A < 255 || second.A < 255 {
				continue
			}
			total += math.Abs(float64(first.R)-float64(second.R)) + math.Abs(float64(first.G)-float64(second.G)) +
				math.Abs(float64(first.B)-float64(second.B))
			count += 3
		}
	}
	return total / count
}
