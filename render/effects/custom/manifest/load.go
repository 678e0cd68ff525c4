package manifest

import (
	"cmp"
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const sourceExtension = ".glsl"

// LoadAll reads the effect in each subdirectory of root, except for hidden ones, and returns them in drawing order.
// No effect may have one of reservedNames. An error in a file starts with its path and line number.
func LoadAll(root string, reservedNames []string) ([]Effect, error) {
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}

	var effects []Effect
	var errs []error
	for _, entry := range entries {
		directory := filepath.Join(root, entry.Name())
		if entry.Name() == FileName {
			return nil, fmt.Errorf("%s is the directory of one effect: specify its parent directory", root)
		}
		// Stat follows symbolic links, of which a Kubernetes volume consists.
		if info, err := os.Stat(directory); err != nil || !info.IsDir() || isHidden(entry.Name()) {
			continue
		}
		effect, err := load(directory, reservedNames)
		effects = append(effects, effect)
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	slices.SortStableFunc(effects, func(a, b Effect) int { return cmp.Compare(a.Manifest.Order, b.Manifest.Order) })
	return effects, nil
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func load(directory string, reservedNames []string) (Effect, error) {
	effect := Effect{Name: filepath.Base(directory), Directory: directory}
	if err := validateName(effect.Name); err != nil {
		return effect, fmt.Errorf("%s: the directory's name %w", directory, err)
	}
	if slices.Contains(reservedNames, effect.Name) {
		return effect, fmt.Errorf("%s: %s is the name of a built-in effect", directory, effect.Name)
	}

	var err error
	effect.Sources, err = readSources(directory)
	if err != nil {
		return effect, err
	}
	if err := effect.readManifest(); err != nil {
		return effect, err
	}
	return effect, effect.validateIncludes()
}

func (e *Effect) readManifest() error {
	path := filepath.Join(e.Directory, FileName)
	text, err := readText(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), &e.Manifest, json.RejectUnknownMembers(true)); err != nil {
		return locateError(path, text, err)
	}

	for index := range e.Manifest.Passes {
		pass := &e.Manifest.Passes[index]
		pass.File = cmp.Or(pass.File, pass.Name+sourceExtension)
	}
	if err := e.validate(); err != nil {
		return locateError(path, text, err)
	}
	return nil
}

func readSources(directory string) (map[string]string, error) {
	entries, err := os.ReadDir(directory)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != sourceExtension || isHidden(entry.Name()) {
			continue
		}
		sources[entry.Name()], err = readText(filepath.Join(directory, entry.Name()))
		if err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// readText returns a file's content as valid UTF-8, without a byte order mark or carriage returns.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	text := strings.TrimPrefix(strings.ToValidUTF8(string(data), "?"), "\ufeff")
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}
