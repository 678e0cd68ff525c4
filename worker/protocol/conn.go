package protocol

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"net"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	readBufferSize = 32 << 10
	descriptorSize = 4 // bytes per descriptor in an SCM_RIGHTS control message
)

// Conn is one end of a Unix stream socket that carries gob-encoded messages and file descriptors.
// Send is safe for concurrent use; Receive is not.
type Conn struct {
	socket *net.UnixConn

	sendMutex  sync.Mutex
	sendBuffer bytes.Buffer
	encoder    *gob.Encoder

	reader  *socketReader
	decoder *gob.Decoder
}

// NewPair creates a socket pair. It returns one end as a Conn, and the other as a file for a child process to inherit.
func NewPair() (*Conn, *os.File, error) {
	descriptors, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	peer := os.NewFile(uintptr(descriptors[1]), "socket")
	conn, err := NewConn(os.NewFile(uintptr(descriptors[0]), "socket"))
	if err != nil {
		peer.Close()
		return nil, nil, err
	}
	return conn, peer, nil
}

// NewConn returns a Conn for the Unix socket in file, and closes file.
func NewConn(file *os.File) (*Conn, error) {
	defer file.Close()
	socket, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}

	c := &Conn{socket: socket.(*net.UnixConn)}
	c.encoder = gob.NewEncoder(&c.sendBuffer)
	c.reader = &socketReader{socket: c.socket, controlBuffer: make([]byte, unix.CmsgSpace(descriptorSize))}
	c.decoder = gob.NewDecoder(bufio.NewReaderSize(c.reader, readBufferSize))
	return c, nil
}

// Send writes message and, if file is not nil, a duplicate of its descriptor. The caller still owns file.
func (c *Conn) Send(message *Message, file *os.File) error {
	c.sendMutex.Lock()
	defer c.sendMutex.Unlock()

	// Encode into a buffer first, so that a typical message takes one system call.
	c.sendBuffer.Reset()
	message.HasFile = file != nil
	if err := c.encoder.Encode(message); err != nil {
		return err
	}

	if file != nil {
		written, _, err := c.socket.WriteMsgUnix(c.sendBuffer.Bytes(), unix.UnixRights(int(file.Fd())), nil)
		if err != nil {
			return err
		}
		c.sendBuffer.Next(written)
	}
	_, err := c.sendBuffer.WriteTo(c.socket)
	return err
}

// Receive returns the next message and its file, if it has one. The caller must close the file.
func (c *Conn) Receive() (*Message, *os.File, error) {
	message := new(Message)
	if err := c.decoder.Decode(message); err != nil {
		return nil, nil, err
	}
	if !message.HasFile {
		return message, nil, nil
	}

	if len(c.reader.files) == 0 {
		return nil, nil, errors.New("message arrived without its file descriptor: too many open files")
	}
	file := c.reader.files[0]
	c.reader.files = c.reader.files[1:]
	return message, file, nil
}

// Close closes the socket.
func (c *Conn) Close() { c.socket.Close() }

// socketReader reads a socket's bytes and queues the descriptors that arrive with them.
type socketReader struct {
	socket        *net.UnixConn
	controlBuffer []byte
	files         []*os.File // received but not yet returned by Receive, oldest first
}

func (r *socketReader) Read(buffer []byte) (int, error) {
	byteCount, controlSize, _, _, err := r.socket.ReadMsgUnix(buffer, r.controlBuffer)
	if err != nil {
		return 0, err
	}
	if byteCount == 0 {
		return 0, io.EOF
	}

	controlMessages, err := unix.ParseSocketControlMessage(r.controlBuffer[:controlSize])
	for i := range controlMessages {
		descriptors, _ := unix.ParseUnixRights(&controlMessages[i]) // Receive reports a missing descriptor.
		for _, descriptor := range descriptors {
			r.files = append(r.files, os.NewFile(uintptr(descriptor), "received"))
		}
	}
	return byteCount, err
}
