package main

import (
	"cmp"
	"encoding/json/v2"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// peerResult is the result of a peer: another renderer that Glimpse is compared with.
type peerResult struct {
	// The peer's script prints these fields.
	MedianMilliseconds float64 `json:"median_ms"`
	OutputBytes        float64 `json:"output_bytes"`
	PeakRSSMiB         float64 `json:"peak_rss_mb"`
	FinalPSSMiB        float64 `json:"final_pss_mb,omitzero"`
	Renderer           string  `json:"gl_renderer"`

	// The benchmark computes these fields.
	PSNR            float64 `json:"psnr,omitzero"`
	ImagesPerSecond float64 `json:"per_second,omitzero"`
}

// getMemoryMiB prefers the final PSS, because a browser's peak RSS counts shared pages once per process.
func (p peerResult) getMemoryMiB() float64 {
	return cmp.Or(p.FinalPSSMiB, p.PeakRSSMiB)
}

// peerArgs holds the arguments of a peer's script.
type peerArgs struct {
	model      modelFile
	caseName   string // a cacheMode, or "video"
	size       imageSize
	runCount   int
	frameCount int
	outputPath string
	extraEnv   []string
}

func (r *runner) getPeerCommand(peer string) (interpreter, script string) {
	if peer == "three" {
		return "node", filepath.Join(r.PeersDir, "three_peer.mjs")
	}
	return r.Python, filepath.Join(r.PeersDir, "pyrender_peer.py")
}

// removeUnavailablePeers removes the peers that are disabled or not installed from r.Peers.
func (r *runner) removeUnavailablePeers() {
	if r.NoPeers {
		r.Peers = nil
	}
	r.Peers = slices.DeleteFunc(r.Peers, func(peer string) bool {
		interpreter, script := r.getPeerCommand(peer)
		_, interpreterErr := exec.LookPath(interpreter)
		_, scriptErr := os.Stat(script)
		if interpreterErr == nil && scriptErr == nil {
			return false
		}
		fmt.Printf("Skipping %s: `%s %s` is not installed.\n", peer, interpreter, script)
		return true
	})
}

func (r *runner) runPeer(peer string, args peerArgs) (peerResult, error) {
	interpreter, script := r.getPeerCommand(peer)
	stdout, err := r.runProgram(args.extraEnv, interpreter, script, args.model.path,
		"--case", args.caseName,
		"--size", args.size.String(),
		"--runs", strconv.Itoa(args.runCount),
		"--frames", strconv.Itoa(args.frameCount),
		"--out", args.outputPath,
	)
	if err != nil {
		return peerResult{}, err
	}

	var result peerResult
	if err := json.Unmarshal(getLastLine(stdout), &result); err != nil {
		return peerResult{}, err
	}
	if isSoftwareRenderer(result.Renderer) != isSoftwareRenderer(r.results.Renderer) {
		return peerResult{}, fmt.Errorf("the peer uses %s, but Glimpse uses %s", result.Renderer, r.results.Renderer)
	}
	return result, nil
}

func isSoftwareRenderer(renderer string) bool {
	return strings.Contains(renderer, "llvmpipe")
}

// peerMeasureFunc measures one peer for one row.
type peerMeasureFunc func(peer string) (peerResult, error)

// measurePeers returns a result for each of r.Peers, from --reuse if possible and otherwise from measure.
func (r *runner) measurePeers(result *row, suite string, measure peerMeasureFunc) ([]peerResult, error) {
	var peerResults []peerResult
	for _, peer := range r.Peers {
		key := strings.Join([]string{peer, suite, result.Name}, " ")
		current, isReused := r.reusedPeerResults[key]
		if isReused {
			result.Note = "peers from an earlier run"
		} else {
			measured, err := measure(peer)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", peer, err)
			}
			current = measured
		}
		r.results.Peers[key] = current
		peerResults = append(peerResults, current)
	}
	return peerResults, nil
}

// addPeerTimes adds each peer's time and Glimpse's speedup over the fastest peer, whose result it returns.
func (r *runner) addPeerTimes(result *row, milliseconds float64, peerResults []peerResult) peerResult {
	var fastest peerResult
	for i, peer := range peerResults {
		result.addValue(r.Peers[i]+" ms", peer.MedianMilliseconds)
		if i == 0 || peer.MedianMilliseconds < fastest.MedianMilliseconds {
			fastest = peer
		}
	}
	result.addRatio(speedupColumn, fastest.MedianMilliseconds, milliseconds)
	return fastest
}
