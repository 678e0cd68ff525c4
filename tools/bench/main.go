// Command bench measures a Glimpse server over HTTP, compares it with other renderers, and prints Markdown tables.
package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/alecthomas/kong"
)

type options struct {
	Suites []string    `name:"suite" default:"random,stills,load,views,video,effects,path_tracing,wide,formats" enum:"random,stills,load,views,video,effects,path_tracing,wide,formats" help:"Suites to run."`
	Quick  bool        `help:"Use fewer runs, shorter videos and smaller scenes, as a smoke test."`
	Runs   int         `help:"Number of timed runs per still. Default: 9, or 3 with --quick."`
	Only   []string    `help:"Run only the rows whose name contains one of these strings, such as Mixer."`
	Sizes  []imageSize `default:"512x512,1920x1080" help:"Image sizes for the stills and load suites."`
	Cases  []cacheMode `default:"new,cached" enum:"new,cached" help:"Cache modes for the stills and random suites."`
	Stills []string    `help:"File names of the models of the stills suite. Default: five that cover small to large."`
	Draws  int         `default:"20" help:"Number of stills in the random suite."`
	Seed   uint64      `help:"Seed of the random suite. Default: a new one."`

	Server     string   `type:"path" default:"bin/glimpse-server" help:"Path of the server binary."`
	ServerArgs []string `name:"server-arg" sep:"none" help:"Additional server flag, as in --server-arg=--require-gpu."`
	Client     string   `type:"path" default:"bin/glimpse" help:"Path of the client binary."`
	Models     []string `type:"path" default:"../shared/corpus/models,../shared/corpus-extra,${peers_root}/models" help:"Directories to search for models. The batch benchmark renders the whole first directory."`

	Peers    []string `default:"pyrender,three" enum:"pyrender,three" help:"Renderers to compare with."`
	NoPeers  bool     `help:"Measure only Glimpse."`
	Reuse    string   `type:"existingfile" help:"Earlier results.json from which to reuse the peers' results."`
	PeersDir string   `type:"path" default:"../shared/peers" help:"Directory of the peers' scripts."`
	Python   string   `default:"${peers_root}/py/bin/python" help:"Python interpreter with pyrender, numpy and OpenCV."`
	Vpxenc   string   `type:"existingfile" help:"Path of a vpxenc binary that encodes the peers' videos instead of ffmpeg."`

	Out   string    `type:"path" default:"out/bench" help:"Output directory for results.json and the rendered files."`
	Chart string    `type:"existingfile" help:"Print an SVG chart of the stills in this results.json, and exit."`
	I420  imageSize `name:"i420" hidden:"" help:"Convert bottom-up RGBA frames of this size from stdin to I420 on stdout, and exit."`
}

func main() {
	cacheDirectory, _ := os.UserCacheDir()
	peersRoot := cmp.Or(os.Getenv("PEERS_DIR"), filepath.Join(cacheDirectory, "render-peers"))

	var opts options
	command := kong.Parse(&opts,
		kong.Description("Benchmark Glimpse against other renderers."),
		kong.Vars{"peers_root": peersRoot},
	)
	command.FatalIfErrorf(runCommand(opts))
}

func runCommand(opts options) error {
	if opts.Chart != "" {
		return printChart(opts.Chart)
	}
	if opts.I420 != (imageSize{}) {
		return convertFrames(os.Stdout, os.Stdin, opts.I420)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return runSuites(ctx, opts)
}
