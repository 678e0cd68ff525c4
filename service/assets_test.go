package service

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/service/tenant"
)

func computeAssetID(content string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
}

func newAssetSubmission(id string) Submission {
	return newSubmission(newPart(RequestField, `{"scene": {"asset": "`+id+`"}}`))
}

func TestPutAsset_IsDescribedAndRenderableUntilDeleted(t *testing.T) {
	const content = `{"meshes":1}`
	service := newTestService(t)
	ctx := t.Context()
	asset, err := service.PutAsset(ctx, tenant.Tenant{}, newAssetUpload(content), testTimeout)
	requireNoError(t, err)

	expected := fmt.Sprintf(`{"id":%q,"bytes":%d,"meshes":1}`, computeAssetID(content), len(content))
	if string(asset.Description) != expected {
		t.Errorf("description = %s, expected %s", asset.Description, expected)
	}
	description, err := service.OpenAssetDescription(ctx, tenant.Tenant{}, asset.ID)
	requireNoError(t, err)
	expectContent(t, description, expected)

	rendering, err := service.Render(ctx, tenant.Tenant{}, newAssetSubmission(asset.ID), testTimeout)
	requireNoError(t, err)
	expectContent(t, rendering.File, content)
	rendering.Release()

	requireNoError(t, service.DeleteAsset(ctx, tenant.Tenant{}, asset.ID))
	_, err = service.Render(ctx, tenant.Tenant{}, newAssetSubmission(asset.ID), testTimeout)
	expectError(t, err, apperr.NotFound, "scene.asset")
}

func TestPutAsset_DoesNotStoreInvalidFile(t *testing.T) {
	service := newTestService(t)
	_, err := service.PutAsset(t.Context(), tenant.Tenant{}, newAssetUpload(invalidScene), testTimeout)
	expectError(t, err, apperr.InvalidInput, "invalid scene")

	_, err = service.OpenAssetDescription(t.Context(), tenant.Tenant{}, computeAssetID(invalidScene))
	expectError(t, err, apperr.NotFound, "no asset")
}
