package gpu_test

import (
	"image"
	"reflect"
	"strings"
	"testing"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
)

func TestBind_MapsFieldsToInputs(t *testing.T) {
	buffer := &gpu.Buffer{}
	actual := gpu.Bind(struct {
		ImageSize image.Point
		Output    *gpu.Buffer `glsl:"Output"`
		Optional  *gpu.Image
		Nested    gpu.Bindings
	}{ImageSize: image.Pt(1, 2), Output: buffer, Nested: gpu.Bindings{"count": 3}})

	expected := gpu.Bindings{"imageSize": image.Pt(1, 2), "Output": buffer, "count": 3}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("Bind returned %v, expected %v", actual, expected)
	}
}

func TestDispatch_ValidatesBindings(t *testing.T) {
	shader := gpu.NewShaderFromText("test", oneInvocation+`
		uniform int count;
		#if 0
		uniform int inactive;
		#endif
		// A comment that mentions a uniform misspelled;
		buffer Output { int result; };
		void main() { result = count; }`)
	type nestedParameters struct {
		Count  int
		Nested gpu.Bindings
	}
	one, two := gpu.Bindings{"count": 1}, gpu.Bindings{"count": 2}
	cases := []struct {
		name          string
		sets          []gpu.Bindings
		expectedError string
	}{
		{name: "missing input", expectedError: "input count is not bound"},
		{name: "wrong type", sets: []gpu.Bindings{{"count": "1"}}, expectedError: "cannot be set from string"},
		{name: "equal values", sets: []gpu.Bindings{one, one}},
		{name: "different values", sets: []gpu.Bindings{one, two}, expectedError: "count is bound to two different"},
		{
			name:          "different values in one struct",
			sets:          []gpu.Bindings{gpu.Bind(nestedParameters{Count: 1, Nested: two})},
			expectedError: "count is bound to two different",
		},
		{name: "inactive field", sets: []gpu.Bindings{one, gpu.BindStrict(struct{ Inactive int }{})}},
		{name: "undeclared shared field", sets: []gpu.Bindings{one, gpu.Bind(struct{ Misspelled int }{})}},
		{
			name:          "undeclared strict field",
			sets:          []gpu.Bindings{one, gpu.BindStrict(struct{ Misspelled int }{})},
			expectedError: "parameter misspelled is not declared",
		},
	}

	gputest.RunWithCaps(t, gpu.SoftwareCaps(), func(t *testing.T, c *gpu.Context) {
		output := gpu.Bindings{"Output": c.NewArena().Buffer(4)}
		for _, test := range cases {
			err := dispatchOnce(c, shader, append(test.sets, output)...)
			expectsError := test.expectedError != ""
			if (err != nil) != expectsError || expectsError && !strings.Contains(err.Error(), test.expectedError) {
				t.Errorf("%s: error is %v, expected %q", test.name, err, test.expectedError)
			}
		}
	})
}
