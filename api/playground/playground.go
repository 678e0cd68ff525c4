// Package playground serves the interactive request editor at /. The page uses only the public API.
package playground

import (
	"embed"
	"net/http"
	"sync"

	"glimpse/request"

	"github.com/gin-gonic/gin"
)

//go:embed static
var staticFiles embed.FS

// contentSecurityPolicy restricts the page to its own origin and forbids inline scripts, so that a name in a
// model can never execute.
const contentSecurityPolicy = "default-src 'self'; img-src 'self' blob:; media-src blob:; " +
	"base-uri 'none'; frame-ancestors 'none'"

// Mount registers the page's routes. They are public; the page prompts for an API key if the API requires one.
func Mount(router gin.IRouter, customEffects ...request.CustomEffect) {
	getFormSpec := sync.OnceValue(func() formSpec { return newFormSpec(customEffects) })
	group := router.Group("/", setHeaders)
	group.StaticFileFS("/", "static/page.html", http.FS(staticFiles))
	group.GET("/playground/:file", serveStaticFile)
	group.GET("/playground/form.json", func(c *gin.Context) { c.JSON(http.StatusOK, getFormSpec()) })
}

func setHeaders(c *gin.Context) {
	c.Header("Content-Security-Policy", contentSecurityPolicy)
	c.Header("Cache-Control", "no-cache")
}

func serveStaticFile(c *gin.Context) {
	c.FileFromFS("static/"+c.Param("file"), http.FS(staticFiles))
}
