// The layout of the environment's cumulative distributions: one for each row of an equirectangular grid, followed by
// the marginal one. They are not normalized.

const ivec2 ENVIRONMENT_GRID = ivec2(2 * ENVIRONMENT_ROWS, ENVIRONMENT_ROWS);
const int MARGINAL_CDF_OFFSET = ENVIRONMENT_GRID.x * ENVIRONMENT_GRID.y;
