package gltf

import (
	"strings"

	"glimpse/internal/apperr"
	"glimpse/model/gltf/container"
)

func checkMajorVersion(version string) error {
	if major, _, _ := strings.Cut(version, "."); major != "2" {
		return apperr.Invalid("asset.version is %.20q: the file must be glTF 2.0", version)
	}
	return nil
}

// checkDeclaredVersion reads only asset.version, because a file of glTF 1.0 does not match the schema of 2.0. It
// returns nil if there is no readable version.
func checkDeclaredVersion(jsonText []byte) error {
	var header struct {
		Asset struct {
			Version string `json:"version"`
		} `json:"asset"`
	}
	if isRead := container.Unmarshal(jsonText, &header) == nil && header.Asset.Version != ""; !isRead {
		return nil
	}
	return checkMajorVersion(header.Asset.Version)
}
