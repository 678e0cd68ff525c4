package client

import (
	"encoding/json/v2"
	"errors"
	"io"
	"net/http"
)

const maxErrorBodySize = 1 << 20

// Error is an error response from the server, or the error of a failed job.
type Error struct {
	Status int    `json:"status"` // HTTP status code
	Detail string `json:"detail"`
}

// Error returns Detail.
func (e *Error) Error() string { return e.Detail }

// StatusOf returns the HTTP status of the first Error in err's chain, or 0 if there is none.
func StatusOf(err error) int {
	if responseErr, ok := errors.AsType[*Error](err); ok {
		return responseErr.Status
	}
	return 0
}

// readError reads and closes an error response.
func readError(response *http.Response) *Error {
	defer response.Body.Close()
	responseErr := &Error{Detail: "the server responded with " + response.Status}
	// A proxy's response may not be a problem document, in which case the default detail remains.
	_ = json.UnmarshalRead(io.LimitReader(response.Body, maxErrorBodySize), responseErr)
	responseErr.Status = response.StatusCode
	return responseErr
}
