package request

import (
	"strings"

	"github.com/danielgtaylor/huma/v2/validation"
)

// patternDescriptions holds what each regular expression in the schema accepts. huma's patternDescription tag is not
// used, because it adds a keyword to the OpenAPI document that the specification does not define.
var patternDescriptions = map[string]string{
	"^#[0-9a-fA-F]{6}$":                           "a color as #rrggbb, such as #ff0000",
	"^(transparent|environment|#[0-9a-fA-F]{6})$": "transparent, environment or a color as #rrggbb, such as #ff0000",
	"^[0-9a-f]{64}$":                              "the id from POST /assets: 64 lowercase hexadecimal digits",
}

// describePattern replaces huma's message about a regular expression, and returns any other message unchanged.
func describePattern(message string) string {
	pattern := strings.TrimPrefix(message, strings.TrimSuffix(validation.MsgExpectedMatchPattern, "%s"))
	if description, isPattern := patternDescriptions[pattern]; isPattern {
		return "expected " + description
	}
	return message
}
