package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func (r *runner) runVideoSuite() {
	var benchmarks []benchmark
	for _, modelName := range peerModels {
		name := fmt.Sprintf("%s, %d frames", trimExtension(modelName), r.getVideoFrameCount())
		benchmarks = append(benchmarks, r.newModelBenchmark(name, modelName, r.measureVideo))
	}
	const method = "A 720p VP9 turntable of a cached model. PSNR compares the luma of every fourth frame with the " +
		"renderer's own uncompressed output, and requires ffmpeg. Comparisons are with the fastest peer."
	r.runTable("Video", method, benchmarks)
}

func (r *runner) getVideoFrameCount() int {
	return r.selectWorkload(120, 24)
}

// getVideoRunCount is small because, without a GPU, a peer takes almost a minute per video.
func (r *runner) getVideoRunCount() int {
	if r.Quick || isSoftwareRenderer(r.results.Renderer) {
		return 1
	}
	return 3
}

func hasFFmpeg() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

func (r *runner) measureVideo(result *row, model modelFile) error {
	video, psnr, err := r.measureGlimpseVideo(model, r.getOutputPath(result.Name+" glimpse.webm"))
	if err != nil {
		return err
	}
	result.addTiming(video)

	// If a peer fails, the row still gets the remaining metrics of Glimpse.
	peerResults, peerErr := r.measurePeers(result, "video", func(peer string) (peerResult, error) {
		return r.measurePeerVideo(peer, model, r.getOutputPath(result.Name+" "+peer+".webm"))
	})
	fastestPeer := r.addPeerTimes(result, video.milliseconds, peerResults)

	result.addValue("kB", video.getOutputKilobytes())
	result.addRatio("Size / peer", float64(len(video.output)), fastestPeer.OutputBytes)
	if hasFFmpeg() {
		result.addValue("PSNR", psnr.wholeFrame)
		result.addValue("PSNR in model bounds", psnr.modelBounds)
	}
	if fastestPeer.PSNR > 0 {
		result.addValue("Peer PSNR", fastestPeer.PSNR)
	}
	return peerErr
}

// measureGlimpseVideo times a turntable and writes it to videoPath. The PSNR is zero without ffmpeg.
func (r *runner) measureGlimpseVideo(model modelFile, videoPath string) (video measurement, psnr lumaPSNR, err error) {
	request, err := r.getPeerRequest(model, size720p)
	if err != nil {
		return video, psnr, err
	}
	request = request.withModel(model)

	err = r.withServer(cached, func(s *server) (err error) {
		video, err = s.measureRender(r.getVideoRunCount(), request.withTurntable(r.getVideoFrameCount()))
		if err != nil {
			return err
		}
		if err := os.WriteFile(videoPath, video.output, 0o600); err != nil {
			return err
		}
		if hasFFmpeg() {
			psnr, err = r.measureGlimpsePSNR(s, request, videoPath)
		}
		return err
	})
	return video, psnr, err
}

// measureGlimpsePSNR compares a turntable of request with a lossless one that has only the compared frames.
func (r *runner) measureGlimpsePSNR(s *server, request object, videoPath string) (lumaPSNR, error) {
	request = request.withTurntable(r.getVideoFrameCount() / psnrFrameStep)
	reference, err := s.timeRender(request.withFields("output", object{"quality": 100}).toBody())
	if err != nil {
		return lumaPSNR{}, err
	}

	referencePath := filepath.Join(r.tempDirectory, "reference.webm")
	if err := os.WriteFile(referencePath, reference.output, 0o600); err != nil {
		return lumaPSNR{}, err
	}
	return r.measurePSNR(videoPath, referencePath)
}
