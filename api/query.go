package api

import (
	"strconv"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/service/jobs"
	"glimpse/service/store"
)

const defaultPageSize = 100

func parsePageOptions(c *gin.Context) (store.PageOptions, error) {
	after, err := strconv.ParseUint(c.DefaultQuery("after", "0"), 10, 63)
	if err != nil {
		return store.PageOptions{}, apperr.Invalid("after: expected the next field of an earlier page")
	}
	limit, err := parsePositiveInteger(c, "limit", defaultPageSize, jobs.MaxPageSize)
	return store.PageOptions{After: after, Limit: limit}, err
}

// parsePositiveInteger returns the query parameter with the given name, or defaultValue if it is absent.
func parsePositiveInteger(c *gin.Context, name string, defaultValue, maximum int) (int, error) {
	text, isPresent := c.GetQuery(name)
	if !isPresent {
		return defaultValue, nil
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 || value > maximum {
		return 0, apperr.Invalid("%s: expected a number from 1 to %d", name, maximum)
	}
	return value, nil
}
