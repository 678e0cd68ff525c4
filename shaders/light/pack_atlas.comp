// Stores with each texel of one level of the environment atlas its neighbors to the right, below and diagonally, so
// that bilinear filtering takes one fetch. On llvmpipe that is more than twice as fast as a filtered 2D texture.
#include "light/environment_atlas.glsl"
#include "light/rgb9e5.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D atlas;
uniform int level;
layout(rgba32ui) writeonly uniform uimageBuffer packedAtlas;

void main() {
  AtlasRegion region = getAtlasRegion(level);
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  uvec4 quad;
  UNROLL_4(
    ivec2 corner = min(texel + ivec2(i & 1, i >> 1), region.size - 1);
    quad[i] = packRGB9E5(texelFetch(atlas, region.origin + corner, 0).rgb))
  imageStore(packedAtlas, linearIndex(region.origin + texel, ATLAS_SIZE), quad);
}
