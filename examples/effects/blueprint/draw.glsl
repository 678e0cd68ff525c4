// Returns the opacity of the line between a pixel and its neighbor: 1 on a silhouette, and less on a crease.
float findEdge(ivec2 pixel, ivec2 offset) {
  ivec2 neighbor = pixel + offset;
  vec3 normal = getNormal(pixel);
  float planeDistance = abs(dot(getPosition(neighbor) - getPosition(pixel), normal));
  bool hasGap = !hasSurface(neighbor) || planeDistance > 4.0 * length(vec2(offset)) * getPixelFootprint(pixel);
  if (hasGap) return float(getDepth(pixel) < getDepth(neighbor));

  bool isCrease = dot(normal, getNormal(neighbor)) < cos(radians(parameters.crease_angle));
  bool isForward = offset.x + offset.y > 0;  // so that only one of the two sides draws the line
  return isForward && (isCrease || getObjectID(pixel) != getObjectID(neighbor)) ? 0.6 : 0.0;
}

// Returns the coverage of parallel lines, one pixel wide, at multiples of spacing.
float drawLines(float coordinate, float spacing) {
  return saturate(1.0 - abs(mod(coordinate + 0.5 * spacing, spacing) - 0.5 * spacing));
}

float drawGrid(ivec2 pixel, float spacing) {
  ivec2 offset = pixel - getResolution() / 2;
  return max(drawLines(float(offset.x), spacing), drawLines(float(offset.y), spacing));
}

float drawHatching(ivec2 pixel) {
  return drawLines(float(pixel.x + pixel.y), max(round(7.0 * getPixelScale()), 5.0));
}

vec4 effect(ivec2 pixel) {
  float spacing = max(round(16.0 * getPixelScale()), 8.0);
  float ink = parameters.grid ? 0.02 * drawGrid(pixel, spacing) + 0.05 * drawGrid(pixel, 5.0 * spacing) : 0.0;
  vec3 paper = parameters.paper_color;
  if (hasSurface(pixel)) {
    float sunlight = dot(getNormal(pixel), getSunDirection());
    paper *= parameters.shading == SHADING_NONE ? 1.0 : 1.1 + 1.1 * saturate(sunlight);
    ink = parameters.shading == SHADING_HATCHING ? 0.25 * drawHatching(pixel) * linearStep(0.25, 0.05, sunlight) : 0.0;

    int width = max(int(round(getPixelScale())), 1);
    for (int offset = -width; offset <= width; offset += 2 * width) {
      ink = max(ink, max(findEdge(pixel, ivec2(offset, 0)), findEdge(pixel, ivec2(0, offset))));
    }
  }
  return vec4(mix(paper, parameters.line_color, ink), 1.0);
}
