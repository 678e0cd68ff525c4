package api

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/service"
	"glimpse/service/tenant"
)

// Asset has the fields that the description of every kind of file has.
type Asset struct {
	service.FileIdentity
}

// maxAssetTTLSeconds is one year.
const maxAssetTTLSeconds = 365 * 24 * 60 * 60

func (s *server) openAssetUpload(c *gin.Context) (service.AssetUpload, error) {
	if isMultipart(c) {
		return service.AssetUpload{}, apperr.New(apperr.Malformed,
			"send the file itself as the body, as in curl --data-binary @model.glb")
	}
	body, err := s.openBody(c)
	if err != nil {
		return service.AssetUpload{}, err
	}
	return service.AssetUpload{Size: c.Request.ContentLength, Content: body, ZipEntry: c.Query("entry")}, nil
}

func (s *server) putAsset(c *gin.Context, caller tenant.Tenant) error {
	ttlSeconds, err := parsePositiveInteger(c, "ttl", 0, maxAssetTTLSeconds)
	if err != nil {
		return err
	}
	upload, err := s.openAssetUpload(c)
	if err != nil {
		return err
	}
	upload.TTL = time.Duration(ttlSeconds) * time.Second
	asset, err := s.service.PutAsset(c.Request.Context(), caller, upload, s.config.RenderTimeout)
	if err != nil {
		return err
	}

	c.Header("Location", "/assets/"+asset.ID)
	c.Data(http.StatusOK, jsonMediaType, asset.Description)
	return nil
}

func (s *server) inspectFile(c *gin.Context, caller tenant.Tenant) error {
	upload, err := s.openAssetUpload(c)
	if err != nil {
		return err
	}
	file, err := s.service.InspectFile(c.Request.Context(), caller, upload, s.config.RenderTimeout)
	if err != nil {
		return err
	}
	c.Data(http.StatusOK, jsonMediaType, file.Description)
	return nil
}

func (s *server) listAssets(c *gin.Context, caller tenant.Tenant) error {
	options, err := parsePageOptions(c)
	if err != nil {
		return err
	}
	page, err := s.service.ListAssets(c.Request.Context(), caller, options)
	if err != nil {
		return err
	}
	c.PureJSON(http.StatusOK, page)
	return nil
}

func (s *server) getAsset(c *gin.Context, caller tenant.Tenant) error {
	description, err := s.service.OpenAssetDescription(c.Request.Context(), caller, c.Param("id"))
	if err != nil {
		return err
	}
	return s.writeFile(c, description)
}

func (s *server) deleteAsset(c *gin.Context, caller tenant.Tenant) error {
	if err := s.service.DeleteAsset(c.Request.Context(), caller, c.Param("id")); err != nil {
		return err
	}
	c.Status(http.StatusNoContent)
	return nil
}
