// Command fidelity compares Glimpse with the renderers of the Khronos Render Fidelity suite, and with Cycles on real
// models. It prints Markdown tables and writes a contact sheet.
package main

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"glimpse/engine"
	"glimpse/internal/limits"
)

const cacheBytes = 256 << 20

type fidelityCommand struct {
	Corpus string `type:"existingdir" default:"../shared/corpus" env:"GLIMPSE_CORPUS" help:"Directory that contains reference/fidelity."`
	Sheet  string `type:"path" default:"out/fidelity.png" help:"Output path of the contact sheet, which has one row per scenario and Glimpse in the first column."`

	PeersDir  string `type:"path" default:"../shared/peers" help:"Directory of cycles_peer.py."`
	CyclesDir string `type:"path" default:"out/cycles" help:"Directory that caches the Cycles references. Blender renders those that are missing."`
}

func main() {
	command := kong.Parse(&fidelityCommand{})
	command.FatalIfErrorf(command.Run())
}

func (c *fidelityCommand) Run() error {
	device, err := engine.BestDevice()
	if err != nil {
		return err
	}
	renderer, err := engine.Open(engine.Config{Device: device, Limits: limits.Default(), CacheBytes: cacheBytes})
	if err != nil {
		return err
	}
	defer renderer.Close()

	comparisons, err := compareScenarios(context.Background(), renderer, c.Corpus)
	if err != nil {
		return err
	}
	printTable(comparisons)
	if err := printRanking(context.Background(), renderer, c.Corpus); err != nil {
		return err
	}
	if err := c.printModelErrors(context.Background(), renderer); err != nil {
		return err
	}
	return writeContactSheet(c.Sheet, comparisons)
}

func printTable(comparisons []comparison) {
	fmt.Println("| Scenario | Silhouette overlap | Glimpse | Maximum of other rasterizers | Within tolerance |")
	fmt.Println("|---|---|---|---|---|")
	for _, c := range comparisons {
		verdict := "no"
		if c.isColorWithinTolerance() {
			verdict = "yes"
		}
		fmt.Printf("| %s | %.3f | %.1f | %.1f | %s |\n",
			c.scenarioName, c.silhouetteOverlap, c.colorDifference, c.maxOtherDifference, verdict)
	}
}
