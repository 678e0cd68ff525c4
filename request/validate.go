package request

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/internal/apperr"
)

// maxReportedErrors is the maximum number of schema violations in one error message.
const maxReportedErrors = 5

// validateSchema checks root against the schema of Request. It deletes null members, which count as absent.
func (p *Parser) validateSchema(root map[string]any) error {
	registry, schema := p.getSchema()
	path := huma.NewPathBuffer(make([]byte, 0, 64), 0)
	checker := nameChecker{registry: registry, path: path}
	if err := checker.checkValue(schema, root); err != nil {
		return err
	}

	var result huma.ValidateResult
	huma.Validate(registry, schema, path, huma.ModeWriteToServer, root, &result)
	validateGroundShadow(registry, root, &result)
	if len(result.Errors) == 0 {
		return nil
	}

	var messages []string
	for _, err := range result.Errors[:min(len(result.Errors), maxReportedErrors)] {
		messages = append(messages, formatViolation(err.(huma.ErrorDetailer).ErrorDetail()))
	}
	return apperr.Invalid("%s", strings.Join(messages, "; "))
}

func formatViolation(violation *huma.ErrorDetail) string {
	message := violation.Location + ": " + describePattern(violation.Message)
	switch value := violation.Value.(type) {
	case string:
		return fmt.Sprintf("%s, not %.60q", message, value)
	case float64, bool:
		return fmt.Sprintf("%s, not %v", message, value)
	default:
		return message
	}
}

// nameChecker rejects unknown members with an error that lists the valid names, and deletes null members.
type nameChecker struct {
	registry huma.Registry
	path     *huma.PathBuffer // of the value being checked
}

func (c nameChecker) checkValue(schema *huma.Schema, value any) error {
	if schema.Ref != "" {
		schema = c.registry.SchemaFromRef(schema.Ref)
	}
	switch value := value.(type) {
	case []any:
		return c.checkArray(schema, value)
	case map[string]any:
		return c.checkObject(schema, value)
	default:
		return nil
	}
}

func (c nameChecker) checkArray(schema *huma.Schema, array []any) error {
	if schema.Items == nil {
		return nil // huma.Validate reports the type mismatch.
	}
	for i, element := range array {
		c.path.PushIndex(i)
		if err := c.checkValue(schema.Items, element); err != nil {
			return err
		}
		c.path.Pop()
	}
	return nil
}

func (c nameChecker) checkObject(schema *huma.Schema, object map[string]any) error {
	if schema.AdditionalProperties != false {
		return nil // huma.Validate reports the type mismatch.
	}
	for name, member := range object {
		memberSchema, isKnown := schema.Properties[name]
		if !isKnown {
			fieldPath := c.path.With(fmt.Sprintf("%.60s", name))
			validNames := strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", ")
			return apperr.Invalid("%s: unknown field; valid fields are: %s", fieldPath, validNames)
		}
		if member == nil {
			delete(object, name)
			continue
		}

		c.path.Push(name)
		if err := c.checkValue(memberSchema, member); err != nil {
			return err
		}
		c.path.Pop()
	}
	return nil
}
