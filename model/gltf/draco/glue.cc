#include "glue.h"

#include <cstdio>
#include <cstring>

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

using namespace draco;

namespace {

// glTF requires version 2.2 of the bitstream. Earlier versions store their counts differently.
bool IsSupported(const DracoHeader &header) {
  return header.encoder_type == TRIANGULAR_MESH && header.version_major == 2 && header.version_minor == 2 &&
         header.encoder_method <= MESH_EDGEBREAKER_ENCODING;
}

// BoundedDecoder checks the size of the declared attributes before Decoder allocates them.
template <class Decoder> class BoundedDecoder : public Decoder {
 public:
  BoundedDecoder(int64_t max_bytes, int64_t *required_bytes) : max_bytes_(max_bytes), required_bytes_(required_bytes) {}

 protected:
  bool DecodeAllAttributes() override {
    const PointCloud *cloud = this->point_cloud();
    for (int i = 0; i < cloud->num_attributes(); i++) {
      const PointAttribute *attribute = cloud->attribute(i);
      // The decoder stores each component twice: as a 32-bit integer, and in the attribute's own type.
      int bytes_per_component = sizeof(int32_t) + DataTypeLength(attribute->data_type());
      *required_bytes_ += int64_t{cloud->num_points()} * attribute->num_components() * bytes_per_component;
      if (*required_bytes_ > max_bytes_) return false;
    }
    return Decoder::DecodeAllAttributes();
  }

 private:
  int64_t max_bytes_;
  int64_t *required_bytes_;
};

}  // namespace

int draco_read_header(const void *data, size_t size, draco_counts *counts) try {
  DecoderBuffer buffer;
  buffer.Init(static_cast<const char *>(data), size);
  DracoHeader header;
  if (!PointCloudDecoder::DecodeHeader(&buffer, &header).ok() || !IsSupported(header)) return 0;

  GeometryMetadata metadata;
  if ((header.flags & METADATA_FLAG_MASK) && !MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) return 0;

  counts->is_sequential = header.encoder_method == MESH_SEQUENTIAL_ENCODING;
  if (counts->is_sequential) {
    return DecodeVarint(&counts->triangle_count, &buffer) && DecodeVarint(&counts->vertex_count, &buffer);
  }
  uint8_t traversal_type;
  return buffer.Decode(&traversal_type) && DecodeVarint(&counts->vertex_count, &buffer) &&
         DecodeVarint(&counts->triangle_count, &buffer);
} catch (const std::exception &) {
  return 0;
}

void *draco_decode(const void *data, size_t size, int64_t max_attribute_bytes, draco_counts *counts,
                   char message[DRACO_MESSAGE_SIZE]) try {
  DecoderBuffer buffer;
  buffer.Init(static_cast<const char *>(data), size);
  std::unique_ptr<MeshDecoder> decoder;
  if (counts->is_sequential) {
    decoder = std::make_unique<BoundedDecoder<MeshSequentialDecoder>>(max_attribute_bytes, &counts->attribute_bytes);
  } else {
    decoder = std::make_unique<BoundedDecoder<MeshEdgebreakerDecoder>>(max_attribute_bytes, &counts->attribute_bytes);
  }

  auto mesh = std::make_unique<Mesh>();
  DecoderOptions options;
  Status status = decoder->Decode(options, &buffer, mesh.get());
  if (!status.ok()) {
    snprintf(message, DRACO_MESSAGE_SIZE, "%s", status.error_msg());
    return nullptr;
  }
  counts->vertex_count = mesh->num_points();
  counts->triangle_count = mesh->num_faces();
  return mesh.release();
} catch (const std::exception &error) {
  snprintf(message, DRACO_MESSAGE_SIZE, "%s", error.what());
  return nullptr;
}

void draco_free(void *handle) { delete static_cast<Mesh *>(handle); }

void draco_copy_indices(const void *handle, uint32_t *dst) {
  auto *mesh = static_cast<const Mesh *>(handle);
  for (FaceIndex face(0); face < mesh->num_faces(); ++face) {
    for (PointIndex vertex : mesh->face(face)) *dst++ = vertex.value();
  }
}

int draco_get_attribute_layout(const void *handle, uint32_t id, draco_layout *layout) {
  auto *mesh = static_cast<const Mesh *>(handle);
  const PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
  if (!attribute || !attribute->buffer()) return 0;
  if (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points()) return 0;

  int64_t stride = attribute->byte_stride();
  int64_t available_bytes = attribute->buffer()->data_size() - attribute->byte_offset();
  for (PointIndex vertex(0); vertex < mesh->num_points(); ++vertex) {
    int64_t end = (attribute->mapped_index(vertex).value() + int64_t{1}) * stride;
    if (end > available_bytes) return 0;
  }
  *layout = {attribute->data_type(), attribute->num_components(), static_cast<int>(stride)};
  return 1;
}

void draco_copy_attribute(const void *handle, uint32_t id, uint8_t *dst) {
  auto *mesh = static_cast<const Mesh *>(handle);
  const PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
  size_t stride = attribute->byte_stride();
  for (PointIndex vertex(0); vertex < mesh->num_points(); ++vertex) {
    memcpy(dst, attribute->GetAddressOfMappedIndex(vertex), stride);
    dst += stride;
  }
}
