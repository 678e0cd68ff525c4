package api

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/service/tenant"
)

const (
	sceneAssetParameter = "scene.asset"
	etagHashBytes       = 16
)

// renderAsset renders the request in the URL's query. The response depends only on the URL and the server's version,
// so it can be cached, and a conditional request needs no render.
func (s *server) renderAsset(c *gin.Context, caller tenant.Tenant) error {
	query, err := url.ParseQuery(c.Request.URL.RawQuery)
	if err != nil {
		return apperr.New(apperr.Malformed, "the query is invalid: %.200v", err)
	}
	query.Add(sceneAssetParameter, c.Param("id"))
	requestJSON, err := s.parser.ConvertQuery(query)
	if err != nil {
		return err
	}
	if err := s.checkImmutableSources(c.Request.Context(), caller, requestJSON); err != nil {
		return err
	}

	// The ETag is weak, because two devices can render the same request with different bytes.
	hash := sha256.Sum256(fmt.Appendf(nil, "%s %s", s.build.Version, requestJSON))
	opaqueTag := fmt.Sprintf(`"%x"`, hash[:etagHashBytes])
	c.Header("ETag", "W/"+opaqueTag)
	c.Header("Cache-Control", s.config.CacheControl)
	c.Writer.Header().Add("Vary", "Authorization")
	if condition := c.GetHeader("If-None-Match"); condition == "*" || strings.Contains(condition, opaqueTag) {
		c.Status(http.StatusNotModified)
		return nil
	}
	return s.renderSubmission(c, caller, newJSONSubmission(bytes.NewReader(requestJSON), int64(len(requestJSON))))
}

// checkImmutableSources returns an error unless every file of the request is an asset that the caller can use. Other
// sources can change under one URL, and would let a link on any web page make the server fetch or read a file.
func (s *server) checkImmutableSources(ctx context.Context, caller tenant.Tenant, requestJSON []byte) error {
	parsed, err := s.parser.Parse(requestJSON, "")
	if err != nil {
		return err
	}
	for _, source := range parsed.Sources() {
		if source.Asset == "" {
			return apperr.Invalid("%s: this route accepts only asset and sample sources: use POST /render",
				source.FieldPath)
		}
		if err := s.service.CheckAsset(ctx, caller, source.Asset); err != nil {
			return apperr.WithFieldPath(source.FieldPath+".asset", err)
		}
	}
	return nil
}
