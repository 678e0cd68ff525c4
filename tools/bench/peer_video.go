package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func (r *runner) measurePeerVideo(peer string, model modelFile, videoPath string) (peerResult, error) {
	args := peerArgs{
		model:      model,
		caseName:   "video",
		size:       size720p,
		runCount:   r.getVideoRunCount(),
		frameCount: r.getVideoFrameCount(),
		outputPath: videoPath,
	}
	if r.Vpxenc != "" {
		env, err := r.installVpxencShim(videoPath)
		if err != nil {
			return peerResult{}, err
		}
		args.extraEnv = env
	}

	result, err := r.runPeer(peer, args)
	if err != nil || !hasFFmpeg() {
		return result, err
	}

	referencePath, err := r.renderPeerReference(peer, args)
	if err != nil {
		return result, err
	}
	psnr, err := r.measurePSNR(videoPath, referencePath)
	result.PSNR = psnr.wholeFrame
	return result, err
}

// renderPeerReference runs a peer again, untimed, and returns the path of an uncompressed video of the compared
// frames. They are converted to YUV in the same way as for the encoder.
func (r *runner) renderPeerReference(peer string, args peerArgs) (string, error) {
	args.runCount = 1
	args.frameCount /= psnrFrameStep
	args.outputPath = filepath.Join(r.tempDirectory, "reference.y4m")

	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", err
	}
	readFrames := fmt.Sprintf("%s -v error -y -f rawvideo -s %s", quoteForShell(ffmpeg), size720p)
	command := readFrames + " -pix_fmt rgba -i - -vf vflip"
	if r.Vpxenc != "" {
		command, err = prependI420Conversion(readFrames + " -i -")
		if err != nil {
			return "", err
		}
	}

	args.extraEnv, err = r.installFFmpegShim(command + " -pix_fmt yuv420p " + quoteForShell(args.outputPath))
	if err != nil {
		return "", err
	}
	_, err = r.runPeer(peer, args)
	return args.outputPath, err
}

// installVpxencShim returns the environment in which a peer encodes videoPath with vpxenc.
func (r *runner) installVpxencShim(videoPath string) ([]string, error) {
	const format = "%s -q --codec=vp9 --rt --cpu-used=8 --row-mt=1 --threads=%d --target-bitrate=2000 " +
		"--fps=%d/1 -w %d -h %d -o %s -"
	command, err := prependI420Conversion(fmt.Sprintf(format,
		quoteForShell(r.Vpxenc), r.results.Cores, videoFPS, size720p.width, size720p.height, quoteForShell(videoPath)))
	if err != nil {
		return nil, err
	}
	return r.installFFmpegShim(command)
}

// installFFmpegShim writes a script named ffmpeg that runs shellCommand, and returns the environment in which a
// peer pipes its frames to that script.
func (r *runner) installFFmpegShim(shellCommand string) ([]string, error) {
	script := "#!/bin/sh\n" + shellCommand + "\n"
	if err := os.WriteFile(filepath.Join(r.tempDirectory, "ffmpeg"), []byte(script), 0o700); err != nil {
		return nil, err
	}
	return []string{"PATH=" + r.tempDirectory + ":" + os.Getenv("PATH")}, nil
}

// prependI420Conversion returns a pipeline that converts RGBA frames with this program and runs shellCommand.
func prependI420Conversion(shellCommand string) (string, error) {
	executable, err := os.Executable()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s --i420 %s | %s", quoteForShell(executable), size720p, shellCommand), nil
}

func quoteForShell(word string) string {
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
