package ktx2

import (
	"encoding/binary"

	"golang.org/x/sync/errgroup"

	"glimpse/pixel"
)

const (
	globalHeaderSize    = 20
	imageDescriptorSize = 20
)

// globalHeader holds the header of the BasisLZ global data and the image descriptor of level 0.
type globalHeader struct {
	EndpointCount, SelectorCount                   uint16
	EndpointsLength, SelectorsLength, TablesLength uint32
	_                                              uint32 // extendedByteLength
	_                                              uint32 // imageFlags
	ColorSlice, AlphaSlice                         sliceLocation
}

type sliceLocation struct {
	Offset, Length uint32
}

func decodeETC1S(dst []byte, t texture) (pixel.Image, error) {
	var global globalHeader
	if _, err := binary.Decode(t.globalData, binary.LittleEndian, &global); err != nil {
		return pixel.Image{}, newCorruptError("BasisLZ header")
	}
	book, err := readCodebook(t, global)
	if err != nil {
		return pixel.Image{}, err
	}

	var colorBlocks, alphaBlocks []blockIndices
	var group errgroup.Group
	group.Go(func() (err error) {
		colorBlocks, err = readSlice(t, book, global.ColorSlice)
		return err
	})
	if global.AlphaSlice.Length > 0 {
		group.Go(func() (err error) {
			alphaBlocks, err = readSlice(t, book, global.AlphaSlice)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return pixel.Image{}, err
	}

	return t.decodeBlocks(dst, func(index int, texels *block) {
		book.decodeColor(colorBlocks[index], texels)
		if alphaBlocks == nil {
			return
		}
		book.decodeAlpha(alphaBlocks[index], texels)
		if t.lastChannelType == channelETC1SGGG {
			texels.moveAlphaToGreen()
		}
	}), nil
}

func (c *codebook) decodeColor(indices blockIndices, texels *block) {
	palette := &c.palettes[indices.endpoint]
	selectors := c.selectors[indices.selector]
	for i := range texels {
		texels[i] = palette[selectors&3] | alphaMask
		selectors >>= 2
	}
}

// decodeAlpha sets the alpha of texels from the green channel of a block of the alpha slice.
func (c *codebook) decodeAlpha(indices blockIndices, texels *block) {
	palette := &c.palettes[indices.endpoint]
	selectors := c.selectors[indices.selector]
	for i := range texels {
		texels[i] = texels[i]&^alphaMask | palette[selectors&3]>>8<<24
		selectors >>= 2
	}
}
