// Package flagdoc generates the flag tables in the documentation from a program's flag definitions.
//
// A table is delimited by the lines "<!-- flags: SECTION, ... -->" and "<!-- end flags -->". A flag's section is the
// title of its group or, if it has none, the name of the command or program that declares it.
package flagdoc

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

var update = flag.Bool("update", false, "rewrite the flag tables in the documentation")

var (
	tablePattern    = regexp.MustCompile(`(?s)<!-- flags: (.*?) -->\n.*?<!-- end flags -->`)
	flagNamePattern = regexp.MustCompile(`--[a-z][a-z-]*`)
)

// CheckTables fails the test unless the tables in the Markdown file at path match the flags of application and include
// every flag that belongs to a group. With -update it rewrites the tables.
func CheckTables(t *testing.T, path string, application *kong.Application) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !tablePattern.Match(content) {
		t.Fatalf("%s contains no flag table", path)
	}

	sections := collectSections(application)
	expected := tablePattern.ReplaceAllStringFunc(string(content), func(table string) string {
		sectionList := tablePattern.FindStringSubmatch(table)[1]
		var flags []*kong.Flag
		for name := range strings.SplitSeq(sectionList, ", ") {
			if sections[name] == nil {
				t.Errorf("%s: section %q is unknown or repeated", path, name)
			}
			flags = append(flags, sections[name]...)
			delete(sections, name)
		}
		return fmt.Sprintf("<!-- flags: %s -->\n\n%s\n<!-- end flags -->", sectionList, formatTable(flags))
	})
	for name, flags := range sections {
		if flags[0].Group != nil {
			t.Errorf("%s has no table for the flag group %q", path, name)
		}
	}

	if expected == string(content) {
		return
	}
	if !*update {
		t.Fatalf("%s is out of date: run go test ./cmd/server ./cmd/glimpse -run TestFlags -update", path)
	}
	if err := os.WriteFile(path, []byte(expected), 0o666); err != nil {
		t.Fatal(err)
	}
}

func collectSections(application *kong.Application) map[string][]*kong.Flag {
	sections := map[string][]*kong.Flag{}
	for _, command := range append([]*kong.Node{application.Node}, application.Children...) {
		for _, f := range command.Flags {
			if f.Hidden || f == application.HelpFlag {
				continue
			}
			name := command.Name
			if f.Group != nil {
				name = f.Group.Title
			}
			sections[name] = append(sections[name], f)
		}
	}
	return sections
}

func formatTable(flags []*kong.Flag) string {
	var table strings.Builder
	table.WriteString("| Flag | Default | Description |\n|---|---|---|\n")
	for _, f := range flags {
		// A default that is not a literal value is described at the end of the help text.
		description, defaultValue, _ := strings.Cut(f.Help, " Default: ")
		if f.Default != "" {
			defaultValue = "`" + f.Default + "`"
		}
		if f.IsBool() {
			defaultValue = cmp.Or(defaultValue, "off")
		}
		description = flagNamePattern.ReplaceAllString(description, "`$0`")
		fmt.Fprintf(&table, "| %s | %s | %s |\n", formatNames(f), strings.TrimSuffix(defaultValue, "."), description)
	}
	return table.String()
}

// formatNames lists a flag's long name, short name and explicitly declared environment variables.
func formatNames(f *kong.Flag) string {
	names := []string{strings.TrimSpace("--" + f.Name + " " + f.PlaceHolder)}
	if f.Short != 0 {
		names = append(names, "-"+string(f.Short))
	}
	if variable := f.Tag.Get("env"); variable != "" {
		names = append(names, variable)
	}
	return "`" + strings.Join(names, "`, `") + "`"
}
