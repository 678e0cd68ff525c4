package model

import (
	"bytes"
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"glimpse/codec"
	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/model/importer"
	"glimpse/pixel"
	"glimpse/scene"
)

// pendingImage is an image that a material uses and that is not decoded yet.
type pendingImage struct {
	importer.EncodedImage
	index         int               // in scene.Model.Images
	textures      []**scene.Texture // the material slots that sample it
	isNormalMap   bool
	width, height int
}

func (p *pendingImage) countTexels() int64 { return int64(p.width) * int64(p.height) }

// estimateDecodeCost is proportional to the decoding time. One encoded byte costs about as much as two texels.
func (p *pendingImage) estimateDecodeCost() int64 { return p.countTexels() + 2*int64(len(p.Data)) }

// prepareImageJobs reads the header of each used image, checks the limits, and sets the sizes in the model's Images.
// It returns the jobs that decode them, the most expensive first.
func prepareImageJobs(
	ctx context.Context, document importer.Document, session *importer.Session,
) ([]importer.Job, error) {
	model, lim := document.Model(), session.Limits
	images := findUsedImages(model)

	var headerJobs []importer.Job
	for _, pending := range images {
		headerJobs = append(headerJobs, func() error {
			err := pending.readHeader(document, lim)
			if err != nil {
				pending.detachTextures()
			}
			return session.HandleTextureError(err)
		})
	}
	if err := importer.RunJobs(ctx, headerJobs); err != nil {
		return nil, err
	}

	images = slices.DeleteFunc(images, func(pending *pendingImage) bool { return pending.textures == nil })
	images = deduplicateImages(images)
	if err := checkImageTotals(images, lim); err != nil {
		return nil, err
	}
	slices.SortStableFunc(images, func(a, b *pendingImage) int {
		return cmp.Compare(b.estimateDecodeCost(), a.estimateDecodeCost())
	})

	var decodeJobs []importer.Job
	for _, pending := range images {
		dst := &model.Images[pending.index]
		dst.Width, dst.Height = pending.width, pending.height
		decodeJobs = append(decodeJobs, func() error { return pending.decode(dst, session) })
	}
	return decodeJobs, nil
}

func (p *pendingImage) detachTextures() {
	for _, texture := range p.textures {
		*texture = nil
	}
	p.textures = nil
}

// decode sets dst, whose Pix is the memory to decode into or nil. The materials are final at this point, so an ignored
// corrupt image is filled with a color that leaves their factors unchanged.
func (p *pendingImage) decode(dst *pixel.Image, session *importer.Session) error {
	decoded, err := p.decodeInto(dst.Pix, session)
	if err == nil {
		*dst = decoded
		return nil
	}
	if err := session.HandleTextureError(apperr.WithFieldPath(p.Label, err)); err != nil {
		return err
	}

	neutralColor := []byte{255, 255, 255, 255}
	if p.isNormalMap {
		neutralColor = []byte{128, 128, 255, 255}
	}
	*dst = pixel.NewImage(dst.Pix, p.width, p.height)
	for texel := range slices.Chunk(dst.Pix, len(neutralColor)) {
		copy(texel, neutralColor)
	}
	return nil
}

func (p *pendingImage) decodeInto(dst []byte, session *importer.Session) (pixel.Image, error) {
	if p.Operation == importer.CopyImage {
		return codec.DecodeInto(dst, p.Data, session.Limits)
	}

	var sources [2]pixel.Image
	for i, data := range p.Sources {
		if data == nil {
			continue
		}
		width, height, err := codec.Size(data)
		if err == nil {
			err = cmp.Or(codec.CheckSize(width, height, session.Limits), session.Budget.Reserve(4*width*height))
		}
		if err == nil {
			sources[i], err = codec.Decode(data, session.Limits)
		}
		if err != nil {
			return pixel.Image{}, err
		}
	}
	result := pixel.NewImage(dst, p.width, p.height)
	p.Operation.Apply(result, sources)
	return result, nil
}

func findUsedImages(model *scene.Model) []*pendingImage {
	images := make([]*pendingImage, len(model.Images))
	for i := range model.Materials {
		textures := &model.Materials[i].Textures
		for slot, texture := range textures {
			if texture == nil {
				continue
			}
			if images[texture.Image] == nil {
				images[texture.Image] = &pendingImage{index: texture.Image}
			}
			pending := images[texture.Image]
			pending.textures = append(pending.textures, &textures[slot])
			if slot := scene.Slot(slot); slot == scene.NormalMap || slot == scene.ClearcoatNormalMap {
				pending.isNormalMap = true
			}
		}
	}
	return slices.DeleteFunc(images, func(pending *pendingImage) bool { return pending == nil })
}

func (p *pendingImage) readHeader(document importer.Document, lim limits.Limits) error {
	var err error
	p.EncodedImage, err = document.ReadImage(p.index)
	if err != nil {
		return err
	}
	p.width, p.height, err = codec.Size(p.Data)
	if err != nil {
		return apperr.WithFieldPath(p.Label, err)
	}
	return apperr.WithFieldPath(p.Label, codec.CheckSize(p.width, p.height, lim))
}

func checkImageTotals(images []*pendingImage, lim limits.Limits) error {
	var texelCount, encodedBytes int64
	for _, pending := range images {
		texelCount += pending.countTexels()
		encodedBytes += int64(len(pending.Data))
	}
	return cmp.Or(
		limits.Check("max-texels", "texels in the model's images", texelCount, lim.MaxTexels),
		// Images may overlap in the file, so their total can exceed the file's size.
		limits.Check("max-unpacked", "bytes of images", encodedBytes, lim.MaxUnpacked),
	)
}

// deduplicateImages removes each image whose data equals an earlier one's, and redirects its textures to that one.
// Exporters store an image twice when, for example, it contains both occlusion and roughness.
func deduplicateImages(images []*pendingImage) []*pendingImage {
	const hashedSuffixLength = 4096
	type fingerprint struct {
		length     int
		suffixHash uint64
	}
	seed := maphash.MakeSeed()
	originals := map[fingerprint]*pendingImage{}

	var distinct []*pendingImage
	for _, pending := range images {
		if pending.Operation != importer.CopyImage {
			distinct = append(distinct, pending)
			continue
		}
		suffix := pending.Data[max(0, len(pending.Data)-hashedSuffixLength):]
		key := fingerprint{length: len(pending.Data), suffixHash: maphash.Bytes(seed, suffix)}
		original := originals[key]
		if original == nil || !bytes.Equal(original.Data, pending.Data) {
			originals[key] = pending
			distinct = append(distinct, pending)
			continue
		}
		for _, texture := range pending.textures {
			(*texture).Image = original.index
		}
	}
	return distinct
}
