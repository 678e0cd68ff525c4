package main

import (
	"bufio"
	"errors"
	"net"
	"net/http"
)

// syncTransport is an http.RoundTripper that sends requests sequentially on one connection and reads each response
// on the calling goroutine, as curl does. http.Transport hands each request to two other goroutines, which would
// add the client's scheduling latency to the server's time.
type syncTransport struct {
	conn   net.Conn
	reader *bufio.Reader
	writer *bufio.Writer
}

func dialSyncTransport(address string) (*syncTransport, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	return &syncTransport{
		conn:   conn,
		reader: bufio.NewReader(conn),
		writer: bufio.NewWriterSize(conn, 64<<10),
	}, nil
}

func (t *syncTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := errors.Join(request.Write(t.writer), t.writer.Flush()); err != nil {
		return nil, err
	}
	return http.ReadResponse(t.reader, request)
}

func (t *syncTransport) Close() error {
	return t.conn.Close()
}
