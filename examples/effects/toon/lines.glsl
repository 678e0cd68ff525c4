// Reports whether a silhouette or a crease lies between a pixel and its neighbor at offset.
bool hasEdge(ivec2 pixel, ivec2 offset) {
  ivec2 neighbor = pixel + offset;
  if (!hasSurface(pixel)) return hasSurface(neighbor);

  vec3 normal = getNormal(pixel);
  float planeDistance = abs(dot(getPosition(neighbor) - getPosition(pixel), normal));
  bool hasGap = planeDistance > 4.0 * length(vec2(offset)) * getPixelFootprint(pixel);
  return hasGap || dot(normal, getNormal(neighbor)) < 0.6;
}

vec4 effect(ivec2 pixel) {
  float halfWidth = 0.5 * parameters.line_width * getPixelScale();  // each side of an edge draws half of the line
  int radius = max(int(round(halfWidth)), 1);
  bool isLine = hasEdge(pixel, ivec2(radius, 0)) || hasEdge(pixel, ivec2(-radius, 0)) ||
                hasEdge(pixel, ivec2(0, radius)) || hasEdge(pixel, ivec2(0, -radius));
  return mix(getColor(pixel), vec4(parameters.line_color, 1.0), isLine ? saturate(1.5 * halfWidth) : 0.0);
}
