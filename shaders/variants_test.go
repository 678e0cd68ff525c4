package shaders_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// maxExhaustiveOptions is the number of options up to which every combination of their values is a variant.
const maxExhaustiveOptions = 4

// macroValues lists the values of the macros that are neither flags nor valid with the value 1. The empty string
// leaves a macro undefined.
var macroValues = map[string][]string{
	"BITS":             {"32", "24", "16", "8"},
	"TONE_MAP":         {"toneMapNone"},
	"PRESET":           {"", "getStudioRadiance"},
	"SEGMENT_PIXELS":   {"4"},
	"PIECE_SEGMENTS":   {"512"},
	"PIECE_WORDS":      {"4096"},
	"ENVIRONMENT_ROWS": {"128"},
	"TOKENS":           {"512"},
	"PRESETS":          {"16"},
}

var (
	ignoredText     = regexp.MustCompile(`//.*|#extension .*`)
	macroName       = regexp.MustCompile(`\b[A-Z][A-Z0-9_]+\b`)
	macroDefinition = regexp.MustCompile(
		`(?:#define|\b(?:struct|bool|u?int|float|[biu]?vec\d|mat\d\w*)) (\w+)|(\w+)(?:\[\w*\])? = `)
	valueCondition   = regexp.MustCompile(`#(?:if|elif) .*`)
	definedCondition = regexp.MustCompile(`(?:#ifdef |#ifndef |defined\()(\w+)`)
)

// findOptions returns the values to try for each macro that text uses but does not define.
func findOptions(text string) map[string][]string {
	text = ignoredText.ReplaceAllString(text, "")
	options := map[string][]string{}
	for _, name := range macroName.FindAllString(text, -1) {
		options[name] = []string{"1"}
	}
	for _, condition := range valueCondition.FindAllString(text, -1) {
		for _, name := range macroName.FindAllString(condition, -1) {
			options[name] = []string{"0", "1"}
		}
	}
	for _, match := range definedCondition.FindAllStringSubmatch(text, -1) {
		options[match[1]] = []string{"", "1"}
	}
	for name, values := range macroValues {
		if options[name] != nil {
			options[name] = values
		}
	}
	for _, match := range macroDefinition.FindAllStringSubmatch(text, -1) {
		delete(options, match[1]+match[2])
	}
	return options
}

// listVariants returns the defines of each variant of text. With few options, these are all combinations. Otherwise
// they are the first values, the last values, and each single change to the first values.
func listVariants(text string) [][]string {
	options := findOptions(text)
	first, last := map[string]string{}, map[string]string{}
	var variableNames []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		values := options[name]
		first[name], last[name] = values[0], values[len(values)-1]
		if len(values) > 1 {
			variableNames = append(variableNames, name)
		}
	}

	isExhaustive := len(variableNames) <= maxExhaustiveOptions
	variants := []map[string]string{first}
	for _, name := range variableNames {
		bases := variants[:1]
		if isExhaustive {
			bases = variants
		}
		for _, base := range bases {
			for _, value := range options[name][1:] {
				variant := maps.Clone(base)
				variant[name] = value
				variants = append(variants, variant)
			}
		}
	}
	if !isExhaustive {
		variants = append(variants, last)
	}

	var defineLists [][]string
	for _, variant := range variants {
		defineLists = append(defineLists, formatDefines(variant))
	}
	return defineLists
}

func formatDefines(values map[string]string) []string {
	var defines []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if values[name] != "" {
			defines = append(defines, name+" "+values[name])
		}
	}
	return defines
}

func TestListVariants_CombinesUndefinedMacros(t *testing.T) {
	const text = `
		#define DEFINED 1
		const int CONSTANT = COUNT;  // COMMENT
		#ifdef FLAG
		#elif SWITCH && DEFINED
		#endif`
	var actual []string
	for _, defines := range listVariants(text) {
		actual = append(actual, strings.Join(defines, ","))
	}

	expected := []string{"COUNT 1,SWITCH 0", "COUNT 1,FLAG 1,SWITCH 0", "COUNT 1,SWITCH 1", "COUNT 1,FLAG 1,SWITCH 1"}
	if !slices.Equal(actual, expected) {
		t.Errorf("variants are %q, expected %q", actual, expected)
	}
}
