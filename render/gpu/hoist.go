package gpu

import (
	"fmt"
	"regexp"
	"strings"
)

// hoistedSuffix is appended to the name of a hoisted uniform. The global variable takes the original name.
const hoistedSuffix = "_uniform"

// plainUniformDeclaration captures the type and the names of a declaration of scalar, vector or matrix uniforms.
var plainUniformDeclaration = regexp.MustCompile(`(?m)^uniform (bool|u?int|float|[iu]?vec\d|mat\d) ([\w,\s]+);`)

// hoistUniforms rewrites source to copy each plain uniform into a global variable before main runs. It preserves
// line numbers.
//
// This works around llvmpipe, which inside a branch or loop loads a uniform once for each SIMD lane. The copy is
// multiplied by gl_NumWorkGroups.z, which is always 1, so that the compiler cannot propagate it away.
func hoistUniforms(source string) string {
	return plainUniformDeclaration.ReplaceAllStringFunc(source, func(declaration string) string {
		match := plainUniformDeclaration.FindStringSubmatch(declaration)
		glslType, names := match[1], match[2]
		identity := "* int(gl_NumWorkGroups.z)"
		if glslType == "bool" {
			identity = "== bool(gl_NumWorkGroups.z)"
		}

		var hoisted strings.Builder
		for _, name := range identifier.FindAllString(names, -1) {
			uniform := name + hoistedSuffix
			fmt.Fprintf(&hoisted, "uniform %s %s; ", glslType, uniform)
			fmt.Fprintf(&hoisted, "%s %s = %s %s; ", glslType, name, uniform, identity)
		}
		return hoisted.String() + strings.Repeat("\n", strings.Count(names, "\n"))
	})
}
