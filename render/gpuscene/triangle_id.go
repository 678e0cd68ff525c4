package gpuscene

// GetFirstTriangleID returns the ID of the draw's first triangle. The IDs of its other triangles follow in order.
func (d Draw) GetFirstTriangleID() uint32 { return uint32(d.firstCluster * ClusterSize) }
