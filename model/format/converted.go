package format

import "bytes"

// HasConvertedExtension reports whether name ends in the extension of a format that the client converts to glTF. The
// server does not read these formats, because the only complete parser is not safe for untrusted input.
func HasConvertedExtension(name string) bool {
	return hasExtension(name, ".fbx") || hasExtension(name, ".dae")
}

// ConversionHint tells the user how to render a file for which HasConvertedExtension is true.
const ConversionHint = `the server does not read FBX or COLLADA (.dae): use the client, "glimpse render FILE", ` +
	"which converts it, or export it as glTF"

func hasConvertedSignature(data []byte) bool {
	head := data[:min(len(data), 1024)]
	return bytes.HasPrefix(head, []byte("Kaydara FBX")) ||
		bytes.Contains(head, []byte("; FBX")) ||
		bytes.Contains(head, []byte("<COLLADA"))
}
