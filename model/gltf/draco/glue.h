// A C interface to the part of libdraco that package draco uses. No function throws.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint32_t vertex_count;
  uint32_t triangle_count;
  int is_sequential;        // 0 for Edgebreaker
  int64_t attribute_bytes;  // the memory that decoding the attributes needs
} draco_counts;

typedef struct {
  int data_type;  // a draco::DataType
  int component_count;
  int stride;  // in bytes
} draco_layout;

enum { DRACO_MESSAGE_SIZE = 128 };

// Reads the counts that the header declares. Returns 0 if data is not a Draco 2.2 triangle mesh.
int draco_read_header(const void *data, size_t size, draco_counts *counts);

// Returns a mesh to pass to draco_free, and updates counts, which draco_read_header has filled. On failure it returns
// NULL and sets message. It fails before allocating the attributes if they need more than max_attribute_bytes.
void *draco_decode(const void *data, size_t size, int64_t max_attribute_bytes, draco_counts *counts,
                   char message[DRACO_MESSAGE_SIZE]);
void draco_free(void *handle);
void draco_copy_indices(const void *handle, uint32_t *dst);

// Returns 0 if the mesh has no attribute with this ID, or if the attribute lacks a value for some vertex.
int draco_get_attribute_layout(const void *handle, uint32_t id, draco_layout *layout);

// Requires that draco_get_attribute_layout has succeeded for id.
void draco_copy_attribute(const void *handle, uint32_t id, uint8_t *dst);

#ifdef __cplusplus
}
#endif
