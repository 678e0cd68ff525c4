// Command gendocs writes openapi.yaml and docs/request.md. Its argument is the project's root directory.
package main

import (
	"log"
	"os"
	"path/filepath"

	"glimpse/api"
	"glimpse/engine"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gendocs PROJECT_ROOT")
	}
	files, err := generateFiles()
	if err != nil {
		log.Fatal(err)
	}
	for path, content := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], path), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generateFiles returns the content of each generated file, by path relative to the project's root.
func generateFiles() (map[string][]byte, error) {
	openAPI, err := api.OpenAPI(engine.GetResponseTypes())
	if err != nil {
		return nil, err
	}
	return map[string][]byte{
		"openapi.yaml":    openAPI,
		"docs/request.md": generateReference(),
	}, nil
}
