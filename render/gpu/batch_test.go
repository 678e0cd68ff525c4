package gpu

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// copyProgram has the inputs of a shader that reads one resource and writes another.
var copyProgram = &program{inputs: []input{{kind: samplerInput}, {kind: blockInput}}}

func (b *batch) beginTestCall() { b.sequence, b.nextStep = &sequence{}, 0 }

func (b *batch) addCopy(source, target *Buffer) *command {
	cmd := &command{program: copyProgram, values: []any{&Texture{use: &source.use}, target}}
	b.add(cmd)
	return cmd
}

func TestBatch_IndependentCallsShareSteps(t *testing.T) {
	const callCount, commandsPerCall = 5, 3
	b, shared := &batch{}, &Buffer{}
	for range callCount {
		b.beginTestCall()
		for range commandsPerCall {
			b.addCopy(shared, &Buffer{})
		}
	}
	if len(b.steps) != commandsPerCall || len(b.steps[0]) != callCount {
		t.Errorf("%d steps, the first with %d commands, expected %d with %d",
			len(b.steps), len(b.steps[0]), commandsPerCall, callCount)
	}
}

// llvmpipe runs every dispatch to its end, so no render there reveals a missing barrier.
func TestBatch_BarrierSeparatesDependentCommands(t *testing.T) {
	type recordedCopy struct {
		call, step     int
		source, target *Buffer
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		b, buffers := &batch{}, make([]Buffer, 2+random.IntN(30))
		var copies []recordedCopy
		for index := range 20 {
			const commandsPerCall = 4
			if index%commandsPerCall == 0 {
				b.beginTestCall()
			}
			next := recordedCopy{call: index / commandsPerCall}
			next.source, next.target = &buffers[random.IntN(len(buffers))], &buffers[random.IntN(len(buffers))]
			cmd := b.addCopy(next.source, next.target)
			next.step = slices.IndexFunc(b.steps, func(step []*command) bool { return slices.Contains(step, cmd) })

			for _, earlier := range copies {
				isDependent := earlier.call == next.call ||
					earlier.target == next.source || earlier.target == next.target || earlier.source == next.target
				if isDependent && earlier.step >= next.step {
					t.Fatalf("%+v depends on %+v, but is not in a later step", next, earlier)
				}
			}
			copies = append(copies, next)
		}
	}
}
