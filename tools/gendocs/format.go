package main

import (
	"encoding/json/v2"
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

func formatCode(value any) string {
	return fmt.Sprintf("`%v`", value)
}

func formatSectionLink(fieldPath string, isList bool) string {
	anchor := strings.NewReplacer(".", "", "[]", "").Replace(fieldPath)
	link := fmt.Sprintf("[`%s`](#%s)", fieldPath, anchor)
	if isList {
		return "list of " + link
	}
	return link
}

func formatDefault(schema *huma.Schema) string {
	if schema.Default == nil {
		return ""
	}
	text, _ := json.Marshal(schema.Default) // The value was decoded from JSON.
	return formatCode(strings.Trim(string(text), `"`))
}

// formatType describes the values that a scalar or a list of scalars accepts.
func formatType(schema *huma.Schema) string {
	switch {
	case len(schema.Enum) > 0:
		var values []string
		for _, value := range schema.Enum {
			values = append(values, formatCode(value))
		}
		return strings.Join(values, ", ")
	case schema.Items == nil:
		return schema.Type + formatBounds(schema)
	case schema.MinItems == nil || schema.MaxItems == nil:
		return "list of " + formatType(schema.Items)
	case *schema.MinItems == *schema.MaxItems:
		return fmt.Sprintf("%d × %s", *schema.MinItems, formatType(schema.Items))
	default:
		return fmt.Sprintf("%d to %d × %s", *schema.MinItems, *schema.MaxItems, formatType(schema.Items))
	}
}

// formatBounds describes the range of a number, as a suffix for its type name.
func formatBounds(schema *huma.Schema) string {
	if schema.Minimum != nil && schema.Maximum != nil {
		return fmt.Sprintf(", %.10g to %.10g", *schema.Minimum, *schema.Maximum)
	}
	return formatBound("greater than", schema.ExclusiveMinimum) +
		formatBound("at least", schema.Minimum) +
		formatBound("less than", schema.ExclusiveMaximum) +
		formatBound("at most", schema.Maximum)
}

func formatBound(relation string, bound *float64) string {
	if bound == nil {
		return ""
	}
	return fmt.Sprintf(", %s %.10g", relation, *bound)
}
