// The surface types of surface.go, and heights of the overhead capture, which are in scene space.
const uint GROUND = 0u, SLIPPERY = 1u, WATER = 2u, FOLIAGE = 3u, NO_SURFACE = 4u;

const float NO_HEIGHT = -1e9;

// Water with no bed has a depth above any threshold.
float computeWaterDepth(float waterHeight, float groundHeight) { return max(waterHeight - groundHeight, 0.0); }
