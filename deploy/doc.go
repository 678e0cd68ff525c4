// Package deploy contains no code. Its tests check the deployment files in this directory against the real server.
package deploy
