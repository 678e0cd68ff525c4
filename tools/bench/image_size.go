package main

import "fmt"

// imageSize is a size in pixels. Its text form is "512x512".
type imageSize struct {
	width, height int
}

var (
	size512   = imageSize{width: 512, height: 512}
	size720p  = imageSize{width: 1280, height: 720}
	size1080p = imageSize{width: 1920, height: 1080}
	size2160p = imageSize{width: 3840, height: 2160}
)

func newSquareSize(side int) imageSize {
	return imageSize{width: side, height: side}
}

func (s imageSize) pixelCount() int {
	return s.width * s.height
}

func (s imageSize) String() string {
	return fmt.Sprintf("%dx%d", s.width, s.height)
}

func (s *imageSize) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%dx%d", &s.width, &s.height)
	return err
}
