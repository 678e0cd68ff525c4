package raster

import "glimpse/render/gpuscene"

// EstimateTileQueueBytes returns the maximum size of the tile queue of a job with clusterCount clusters.
func EstimateTileQueueBytes(clusterCount int) int {
	return (min(clusterCount, maxAtomicBatchClusters)*gpuscene.ClusterSize + maxExtraTiles) * uvec4Bytes
}
