package scene

import "unsafe"

// Bytes estimates the memory size of the model. A shared slice is counted once.
func (m *Model) Bytes() int64 {
	counter := &sizeCounter{counted: map[unsafe.Pointer]bool{}}

	counter.addSlices(m.Nodes)
	for i := range m.Nodes {
		counter.addNode(&m.Nodes[i])
	}

	counter.addSlices(m.Materials)
	for i := range m.Materials {
		counter.addJSON(map[string]any(m.Materials[i].Extras))
	}

	counter.addSlices(m.Meshes)
	for _, mesh := range m.Meshes {
		counter.addJSON(map[string]any(mesh.Extras))
		counter.addSlices(mesh.Primitives)
		for i := range mesh.Primitives {
			counter.addPrimitive(&mesh.Primitives[i])
		}
	}

	for _, image := range m.Images {
		counter.addSlices(image.Pix)
	}
	for _, skin := range m.Skins {
		counter.addSlices(skin.Joints)
		counter.addSlices(skin.InverseBind)
	}
	for _, clip := range m.Clips {
		counter.addSlices(clip.Channels)
		counter.addSlices(clip.Pointers)
		for _, channel := range clip.Pointers {
			counter.addSlices(channel.Times, channel.Values)
		}
		for _, channel := range clip.Channels {
			counter.addSlices(channel.Times, channel.Values)
		}
	}
	return counter.totalBytes
}

type sizeCounter struct {
	totalBytes int64
	counted    map[unsafe.Pointer]bool // address of the first element of each counted slice
}

// addSlices adds the size of the elements of each slice, but not of the data that they point to.
func (c *sizeCounter) addSlices[T any](slices ...[]T) {
	for _, slice := range slices {
		if len(slice) == 0 {
			continue
		}
		address := unsafe.Pointer(&slice[0])
		if !c.counted[address] {
			c.counted[address] = true
			c.totalBytes += int64(len(slice)) * int64(unsafe.Sizeof(slice[0]))
		}
	}
}

func (c *sizeCounter) addNode(node *Node) {
	const indexSize = 8
	c.totalBytes += int64(len(node.Name) + indexSize*len(node.Children))
	c.addJSON(map[string]any(node.Extras))
	c.addSlices(node.Instances)
	c.addSlices(node.Weights)
}

func (c *sizeCounter) addPrimitive(primitive *Primitive) {
	c.addSlices(primitive.Indices)
	c.addSlices(primitive.Positions, primitive.Normals)
	c.addSlices(primitive.Tangents, primitive.Colors)
	c.addSlices(primitive.UVs...)
	for _, set := range primitive.Influences {
		c.addSlices(set.Joints, set.Weights)
	}
	for _, target := range primitive.Targets {
		c.addSlices(target.Positions, target.Normals, target.Tangents)
	}
}

// addJSON adds the size of a decoded JSON value.
func (c *sizeCounter) addJSON(value any) {
	const boxedValueSize = 32 // an interface value and the data that it points to
	switch value := value.(type) {
	case string:
		c.totalBytes += int64(len(value))
	case []any:
		for _, element := range value {
			c.totalBytes += boxedValueSize
			c.addJSON(element)
		}
	case map[string]any:
		for key, element := range value {
			c.totalBytes += int64(2*boxedValueSize + len(key))
			c.addJSON(element)
		}
	}
}
