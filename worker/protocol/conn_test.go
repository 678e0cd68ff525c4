package protocol_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/worker/protocol"
)

func newConnPair(t *testing.T) (sender, receiver *protocol.Conn) {
	sender, peer, err := protocol.NewPair()
	if err != nil {
		t.Fatal(err)
	}
	receiver, err = protocol.NewConn(peer)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sender.Close)
	t.Cleanup(receiver.Close)
	return sender, receiver
}

// buildPayload returns a payload that identifies id. Every tenth is larger than the socket buffer.
func buildPayload(id uint64) []byte {
	size := int(id)
	if id%10 == 0 {
		size += 1 << 20
	}
	return bytes.Repeat([]byte{byte(id)}, size)
}

// sendNumberedMessage attaches, unless id is a multiple of 3, a file whose size is id.
func sendNumberedMessage(conn *protocol.Conn, id uint64) error {
	message := &protocol.Message{Kind: protocol.Render, ID: id, Request: buildPayload(id)}
	if id%3 == 0 {
		return conn.Send(message, nil)
	}
	file, err := memfile.Create()
	if err != nil {
		return err
	}
	defer file.Close()
	return errors.Join(file.Truncate(int64(id)), conn.Send(message, file))
}

func expectNumberedFile(t *testing.T, id uint64, file *os.File) {
	if (file == nil) != (id%3 == 0) {
		t.Fatalf("message %d: unexpected file %v", id, file)
	}
	if file == nil {
		return
	}
	defer file.Close()
	if size, err := file.Seek(0, io.SeekEnd); size != int64(id) {
		t.Errorf("message %d: received the file of message %d, error %v", id, size, err)
	}
}

func TestConn_ConcurrentSendsKeepFilesWithMessages(t *testing.T) {
	const messageCount = 100
	sender, receiver := newConnPair(t)
	sendErrors := make(chan error, messageCount)
	for id := range uint64(messageCount) {
		go func() { sendErrors <- sendNumberedMessage(sender, id) }()
	}

	receivedIDs := map[uint64]bool{}
	for range messageCount {
		message, file, err := receiver.Receive()
		if err := errors.Join(err, <-sendErrors); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(message.Request, buildPayload(message.ID)) {
			t.Errorf("message %d: payload is corrupted", message.ID)
		}
		expectNumberedFile(t, message.ID, file)
		receivedIDs[message.ID] = true
	}
	if len(receivedIDs) != messageCount {
		t.Errorf("received %d distinct messages, expected %d", len(receivedIDs), messageCount)
	}

	sender.Close()
	if _, _, err := receiver.Receive(); !errors.Is(err, io.EOF) {
		t.Errorf("error after Close = %v, expected io.EOF", err)
	}
}

func TestMessage_ErrorRoundTrip(t *testing.T) {
	sender, receiver := newConnPair(t)
	for _, expected := range []error{nil, errors.New("internal"), apperr.New(apperr.NotFound, "no such asset")} {
		sent := &protocol.Message{Kind: protocol.Finished}
		if expected != nil {
			sent.SetError(expected)
		}
		if err := sender.Send(sent, nil); err != nil {
			t.Fatal(err)
		}
		received, _, err := receiver.Receive()
		if err != nil {
			t.Fatal(err)
		}

		actual := received.Err()
		if fmt.Sprint(actual) != fmt.Sprint(expected) || apperr.KindOf(actual) != apperr.KindOf(expected) {
			t.Errorf("error = %#v, expected %#v", actual, expected)
		}
	}
}
