// Package e2e contains black-box tests that run the server binary and use only its HTTP API, its log and signals.
//
// Set GLIMPSE_FULL for the long run, which uses more iterations and also checks resident memory.
package e2e
