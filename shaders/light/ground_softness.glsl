// The softness of the ground shadow, which both integrators draw.

uniform float softness;  // from 0 to 1

// The tangent of the sun's angular radius as the ground sees it, exaggerated for softness.
float getGroundSunSpread() { return 0.32 * softness; }
