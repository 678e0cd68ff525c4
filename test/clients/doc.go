// Package clients generates a Go client and TypeScript types from the server's OpenAPI document, and runs the
// documented flows through them. The generators are downloaded, so the tests have the build tag clients: run
// make test-clients.
//
// The TypeScript project uses TypeScript 5, the latest that openapi-typescript supports.
package clients
