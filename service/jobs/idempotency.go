package jobs

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"glimpse/internal/apperr"
	"glimpse/request"
	"glimpse/service/source"
	"glimpse/service/store"
)

// getIdempotentKey returns the key of the job that a tenant creates with idempotencyKey. The header's value is a
// quoted string in the IETF draft, and unquoted in common use, so the two forms are equivalent.
func getIdempotentKey(tenantID, idempotencyKey string) store.Key {
	if unquoted, err := strconv.Unquote(idempotencyKey); err == nil && idempotencyKey[0] == '"' {
		idempotencyKey = unquoted
	}
	// The tenant's ID keeps the job's ID apart from those of the default tenant's jobs, which it can also see.
	return store.Key{TenantID: tenantID, ID: hashToID(tenantID + idempotencyKey)}
}

// findExistingJob returns the job that an earlier request with the same Idempotency-Key created, or
// store.ErrNotFound.
func (m *Manager) findExistingJob(ctx context.Context, tenantID, idempotencyKey, fingerprint string) (Accepted, error) {
	key := getIdempotentKey(tenantID, idempotencyKey)
	spec, err := m.specs.Get(ctx, key.String())
	if format1Key := hashToID(idempotencyKey); errors.Is(err, store.ErrNotFound) && format1Key != key.String() {
		// A request can be repeated across an upgrade. A different request may be another tenant's.
		spec, err = m.specs.Get(ctx, format1Key)
		if err == nil && spec.Value.Fingerprint != fingerprint {
			return Accepted{}, store.ErrNotFound
		}
	}
	if err != nil {
		return Accepted{}, err
	}
	if spec.Value.Fingerprint != fingerprint {
		return Accepted{}, apperr.Invalid(
			"Idempotency-Key: job %s has this key and a different request: use a new key", key.ID)
	}

	state, err := m.getState(ctx, spec)
	return Accepted{Job: state.Job, WebhookSecret: spec.Value.WebhookSecret}, err
}

// hashToID returns the first 128 bits of text's SHA-256, in hex.
func hashToID(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// computeFingerprint hashes a request and its files. The result is stored, so it must be the same on every node
// and in every release.
func computeFingerprint(parsed *request.Parsed, upload *source.Upload) string {
	index := upload.Index()
	files := slices.Clone(index.Files)
	for _, fieldPath := range slices.Sorted(maps.Keys(index.Data)) {
		files = append(files, index.Data[fieldPath])
	}

	hasher := sha256.New()
	fmt.Fprintf(hasher, "%q %q %q", parsed.JSON, parsed.Webhook, parsed.UploadURL)
	if len(parsed.Metadata) > 0 {
		fmt.Fprintf(hasher, "%q", parsed.Metadata) // fmt sorts the keys
	}
	for _, file := range files {
		fmt.Fprintf(hasher, "%q %q %d", file.Field, file.Name, file.Size)
		_, _ = io.Copy(hasher, io.NewSectionReader(upload.Content(), file.Offset, file.Size)) // reads from memory
	}
	return hex.EncodeToString(hasher.Sum(nil))
}
