package frame

// NewNextFrame returns a copy of f with the pose and the camera of the next view. The first view follows the last.
func (f *Frame) NewNextFrame() *Frame {
	next := *f
	next.Index = (f.Index + 1) % len(f.Settings.Views)
	next.Time = f.Settings.Views[next.Index].Time
	if next.Time != f.Time {
		next.Pose = f.Plan.PoseAt(next.Time)
	}
	next.View = next.NewView(f.Settings.Size)
	return &next
}
