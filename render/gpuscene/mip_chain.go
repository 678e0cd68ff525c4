package gpuscene

import (
	"slices"

	"glimpse/render/gpu"
	"glimpse/shaders"
)

const (
	texelBytes = 4
	// texelsPerElement is the number of RGBA8 texels in one element of the RGBA32UI view of the texel buffer.
	texelsPerElement = 4
)

// mipLevel is the location of one level of an image in its model's texel buffer.
type mipLevel struct {
	firstTexel    int
	width, height int
}

func (l mipLevel) size() [2]int32 { return [2]int32{int32(l.width), int32(l.height)} }

func (l mipLevel) texelCount() int { return l.width * l.height }

// endTexel is the offset of the next level, which starts at an element boundary.
func (l mipLevel) endTexel() int { return l.firstTexel + roundUp(l.texelCount(), texelsPerElement) }

// isDivisibleBy reports whether downsampling by factor gives whole rows of whole elements.
func (l mipLevel) isDivisibleBy(factor int) bool {
	return l.width%(texelsPerElement*factor) == 0 && l.height%factor == 0
}

// mipChain is an image and its mip levels. The levels after the first are built on first use.
type mipChain struct {
	levels  []mipLevel
	flags   uint32 // srgbFlag or 0
	isBuilt bool
}

// newMipChain allocates the levels below base, starting at firstTexel, and returns the offset after the last one.
func newMipChain(base mipLevel, isSRGB bool, firstTexel int) (chain *mipChain, endTexel int) {
	chain = &mipChain{levels: []mipLevel{base}}
	if isSRGB {
		chain.flags = srgbFlag
	}

	level := base
	for level.texelCount() > 1 {
		level = mipLevel{firstTexel: firstTexel, width: (level.width + 1) / 2, height: (level.height + 1) / 2}
		chain.levels = append(chain.levels, level)
		firstTexel = level.endTexel()
	}
	return chain, firstTexel
}

// downsampleMethod selects a variant of material/mipmap.comp.
type downsampleMethod int

const (
	resample downsampleMethod = iota
	halve
	halveTwice // writes two levels
	methodCount
)

var mipmapShaders = [methodCount]*gpu.Shader{
	resample:   shaders.Load("material/mipmap.comp"),
	halve:      shaders.Load("material/mipmap.comp", "HALVE"),
	halveTwice: shaders.Load("material/mipmap.comp", "HALVE_TWICE"),
}

// chooseMethod returns the fastest method that reads the level at index source, and the last level that it writes.
func (c *mipChain) chooseMethod(source int) (method downsampleMethod, target int) {
	switch level := c.levels[source]; {
	case source%2 == 0 && level.isDivisibleBy(4):
		return halveTwice, source + 2
	case level.isDivisibleBy(2):
		return halve, source + 1
	default:
		return resample, source + 1
	}
}

// mipmapBatch collects the downsampling jobs of many images, so that they take at most one dispatch per source level
// and method.
type mipmapBatch struct {
	jobs   table
	chunks [][methodCount]table // indexed by source level
}

func (b *mipmapBatch) addChain(chain *mipChain) {
	for source := 0; source < len(chain.levels)-1; {
		method, target := chain.chooseMethod(source)
		job := b.jobs.add(mipmapJobRecord{
			source:       int32(chain.levels[source].firstTexel),
			sourceSize:   chain.levels[source].size(),
			flags:        chain.flags,
			target:       int32(chain.levels[target].firstTexel),
			targetSize:   chain.levels[target].size(),
			intermediate: int32(chain.levels[target-1].firstTexel),
		})

		for len(b.chunks) <= source {
			b.chunks = append(b.chunks, [methodCount]table{})
		}
		chunks := &b.chunks[source][method]
		*chunks = appendChunks(*chunks, job, chain.levels[target].texelCount(), texelsPerElement*chunkSize)
		source = target
	}
}

// mipmapParameters are the inputs of material/mipmap.comp.
type mipmapParameters struct {
	Jobs         *gpu.Texture
	FirstChunk   int
	ChunkCount   int
	Texels       *gpu.Texture
	OutputTexels *gpu.Texture
}

// dispatch runs the jobs on texels, from the finest level to the coarsest.
func (b *mipmapBatch) dispatch(arena *gpu.Arena, texels *gpu.Buffer) {
	rows := slices.Clone(b.jobs)
	for _, byMethod := range b.chunks {
		rows = append(rows, slices.Concat(byMethod[:]...)...)
	}
	jobs := arena.BufferOf(gpu.Bytes(rows))
	defer arena.ReleaseBuffers(jobs)

	parameters := mipmapParameters{
		Jobs:         jobs.View(gpu.RGBA32UI),
		FirstChunk:   len(b.jobs),
		Texels:       texels.View(gpu.RGBA32UI),
		OutputTexels: texels.View(gpu.RGBA32UI),
	}
	for _, byMethod := range b.chunks {
		for method, chunks := range byMethod {
			if len(chunks) == 0 {
				continue // an empty dispatch would still compile the shader
			}
			parameters.ChunkCount = len(chunks)
			arena.Context.Dispatch1D(mipmapShaders[method], len(chunks)*chunkSize, gpu.BindStrict(parameters))
			parameters.FirstChunk += len(chunks)
		}
	}
}

// buildMipmaps builds the levels of those of the model's chains that are in required.
func (s *imageSet) buildMipmaps(arena *gpu.Arena, required map[*mipChain]bool) {
	var batch mipmapBatch
	var chains []*mipChain
	for _, chain := range s.chains {
		if required[chain] && !chain.isBuilt {
			batch.addChain(chain)
			chains = append(chains, chain)
		}
	}

	if len(batch.jobs) > 0 {
		batch.dispatch(arena, s.buffer)
		s.mipmapVersion++
	}
	for _, chain := range chains {
		chain.isBuilt = true
	}
}
