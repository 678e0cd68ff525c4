package main

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/request"
)

const referencePreface = `<!-- Generated from the types in request/ by "go generate ./...". Do not edit. -->

# The request

This page describes the body of ` + "`POST /render` and `POST /jobs`" + `. [The API](api.md) explains how to send it.
Only a scene source is required:

    {"scene": {"sample": "shapes"}}

An absent or null field takes its default. An explicit 0 or false is preserved. An unknown field is an error.
`

// section is the part of the reference that describes one struct type.
type section struct {
	fieldPath   string // empty for the request itself
	description string
	structType  reflect.Type
}

// referenceWriter writes one Markdown table for each struct type of the request.
type referenceWriter struct {
	output   bytes.Buffer
	registry huma.Registry
	// sectionPaths holds the field path under which each type is described: that of its first use.
	sectionPaths map[reflect.Type]string
}

func generateReference() []byte {
	writer := referenceWriter{
		registry:     request.NewRegistry(),
		sectionPaths: map[reflect.Type]string{},
	}
	writer.output.WriteString(referencePreface)
	writer.writeSection(section{structType: reflect.TypeFor[request.Request]()})
	return writer.output.Bytes()
}

// writeSection writes the table of current, followed by the sections of the types that it uses first.
func (w *referenceWriter) writeSection(current section) {
	if current.fieldPath != "" {
		fmt.Fprintf(&w.output, "\n## `%s`\n\n%s\n", current.fieldPath, current.description)
	}
	w.output.WriteString("\n| Field | Type | Default | Description |\n|---|---|---|---|\n")

	var subsections []section
	for _, property := range request.ListProperties(w.registry, current.structType) {
		schema := property.Schema
		typeText := formatType(schema)
		if nested, ok := w.getNestedSection(current, property); ok {
			if w.sectionPaths[nested.structType] == "" {
				w.sectionPaths[nested.structType] = nested.fieldPath
				subsections = append(subsections, nested)
			}
			typeText = formatSectionLink(w.sectionPaths[nested.structType], schema.Items != nil)
		}
		w.writeRow(formatCode(property.Name), typeText, formatDefault(schema), schema.Description)
	}

	for _, subsection := range subsections {
		w.writeSection(subsection)
	}
}

// getNestedSection returns the section for a property of parent, if it is an object or a list of objects.
func (w *referenceWriter) getNestedSection(parent section, property request.Property) (section, bool) {
	fieldPath := strings.TrimPrefix(parent.fieldPath+"."+property.Name, ".")
	ref := property.Schema.Ref
	if items := property.Schema.Items; items != nil {
		fieldPath += "[]"
		ref = items.Ref
	}
	if ref == "" {
		return section{}, false
	}
	return section{
		fieldPath:   fieldPath,
		description: property.Schema.Description,
		structType:  w.registry.TypeFromRef(ref),
	}, true
}

func (w *referenceWriter) writeRow(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(&w.output, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	w.output.WriteString("|\n")
}
