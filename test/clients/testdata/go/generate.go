// Package glimpseclient is a client that oapi-codegen generates from openapi.yaml.
package glimpseclient

//go:generate go tool oapi-codegen -generate types,client -package glimpseclient -o client.gen.go openapi.yaml
