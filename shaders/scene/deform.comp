// Morphs and skins the vertices of every deformed draw, and writes them to the start of the geometry buffer.
#include "scene/tables.glsl"

layout(local_size_x = CHUNK_SIZE) in;

uniform usamplerBuffer jobs;  // the job records, then a ChunkRecord for each work group
uniform int firstChunk, chunkCount;
layout(r32f) writeonly uniform imageBuffer outputFloats;

struct Vertex {
  vec3 position, normal;
  vec4 tangent;
};

vec3 fetchOptionalVec3(int offset, int vertexIndex) {
  return offset == INVALID_OFFSET ? vec3(0.0) : texelFetch(vec3s, offset + vertexIndex).xyz;
}

void storeVec3(int firstFloat, vec3 value) {
  for (int i = 0; i < 3; i++) imageStore(outputFloats, firstFloat + i, vec4(value[i]));
}

Vertex morphVertex(DeformJobRecord job, int firstTargetRow, int vertexIndex) {
  Vertex vertex;
  vertex.position = fetchOptionalVec3(job.sourcePositions, vertexIndex);
  vertex.normal = fetchOptionalVec3(job.sourceNormals, vertexIndex);
  vertex.tangent = vec4(0.0);
  if (job.sourceTangents != INVALID_OFFSET) vertex.tangent = texelFetch(vec4s, job.sourceTangents + vertexIndex);

  for (int i = 0; i < job.morphTargetCount; i++) {
    MorphTargetRecord target = loadMorphTargetRecord(jobs, firstTargetRow + i * MORPH_TARGET_RECORD_ROWS);
    float weight = texelFetch(pose, job.firstMorphWeight + i).x;
    vertex.position += weight * fetchOptionalVec3(target.positions, vertexIndex);
    vertex.normal += weight * fetchOptionalVec3(target.normals, vertexIndex);
    vertex.tangent.xyz += weight * fetchOptionalVec3(target.tangents, vertexIndex);
  }
  return vertex;
}

// The weighted sum of a vertex's joint transforms, or the identity if it is not skinned.
mat3x4 blendJoints(DeformJobRecord job, int firstInfluenceRow, int vertexIndex) {
  mat3x4 transform = mat3x4(job.influenceCount == 0 ? 1.0 : 0.0);
  for (int i = 0; i < job.influenceCount; i++) {
    InfluenceRecord influence = loadInfluenceRecord(jobs, firstInfluenceRow + i * INFLUENCE_RECORD_ROWS);
    ivec4 jointRows = job.firstJoint + TRANSFORM_ROWS * ivec4(texelFetch(vec4s, influence.joints + vertexIndex));
    vec4 weights = texelFetch(vec4s, influence.weights + vertexIndex);
    for (int j = 0; j < 4; j++) {
      if (weights[j] != 0.0) transform += weights[j] * fetchTransform(jointRows[j]);
    }
  }
  return transform;
}

void main() {
  if (GROUP_INDEX >= chunkCount) return;
  ChunkRecord chunk = loadChunkRecord(jobs, firstChunk + GROUP_INDEX);
  DeformJobRecord job = loadDeformJobRecord(jobs, chunk.job);
  int vertexIndex = chunk.firstItem + int(gl_LocalInvocationIndex);
  if (vertexIndex >= job.vertexCount) return;

  int firstTargetRow = chunk.job + DEFORM_JOB_RECORD_ROWS;
  int firstInfluenceRow = firstTargetRow + job.morphTargetCount * MORPH_TARGET_RECORD_ROWS;
  Vertex vertex = morphVertex(job, firstTargetRow, vertexIndex);
  mat3x4 transform = blendJoints(job, firstInfluenceRow, vertexIndex);
  mat3 linearPart = normalizeMatrix(transpose(mat3(transform)));

  storeVec3((job.outputPositions + vertexIndex) * 3, vec4(vertex.position, 1.0) * transform);
  if (job.outputNormals != INVALID_OFFSET) {
    vec3 normal = safeNormalize(getCofactorMatrix(linearPart) * vertex.normal, vec3(0.0));
    storeVec3((job.outputNormals + vertexIndex) * 3, normal);
  }
  if (job.outputTangents != INVALID_OFFSET) {
    int firstFloat = (job.outputTangents + vertexIndex) * 4;
    storeVec3(firstFloat, safeNormalize(linearPart * vertex.tangent.xyz, vec3(0.0)));
    imageStore(outputFloats, firstFloat + 3, vertex.tangent.wwww);
  }
}
