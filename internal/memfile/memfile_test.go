package memfile_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
)

func TestBuffer_EntriesRoundTrip(t *testing.T) {
	budget := &memfile.Budget{Limit: 1 << 30}
	buffer := budget.NewBuffer()
	random := rand.NewChaCha8([32]byte{})
	for _, size := range []int{0, 1, 63, 4097, 256 << 10, 256<<10 + 1, 1_000_000, 0} {
		expected := make([]byte, size)
		_, _ = random.Read(expected)
		entry, err := buffer.Add("name", iotest.HalfReader(bytes.NewReader(expected)))
		if err != nil || entry.Size != int64(size) || entry.Offset%64 != 0 {
			t.Fatalf("Add = %+v, %v, expected an aligned entry of %d bytes", entry, err, size)
		}

		mapped, unmap, err := memfile.Map(buffer.File(), entry)
		if err != nil || !bytes.Equal(mapped, expected) {
			t.Fatalf("size %d: mapped data differs, error %v", size, err)
		}
		clear(mapped) // This must not change the file.
		unmap()
		if actual, err := io.ReadAll(buffer.Reader(entry)); err != nil || !bytes.Equal(actual, expected) {
			t.Errorf("size %d: read data differs, error %v", size, err)
		}
	}

	if actual, expected := budget.Used(), buffer.WholeEntry().Size; actual != expected {
		t.Errorf("used bytes = %d, expected %d", actual, expected)
	}
	buffer.Close()
	if budget.Used() != 0 || buffer.File() != nil {
		t.Errorf("after Close: used bytes = %d, file = %v, expected 0 and nil", budget.Used(), buffer.File())
	}
}

func TestBuffer_ReturnsReadError(t *testing.T) {
	buffer := (&memfile.Budget{Limit: 100}).NewBuffer()
	defer buffer.Close()
	truncated := io.MultiReader(strings.NewReader("data"), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := buffer.Add("name", truncated); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("error = %v, expected io.ErrUnexpectedEOF", err)
	}
}

func TestBudget_DistinguishesOverloadFromExcess(t *testing.T) {
	budget := &memfile.Budget{Limit: 100}
	release := budget.Reserve(60)
	for size, expected := range map[int]apperr.Kind{41: apperr.Overloaded, 101: apperr.LimitExceeded} {
		buffer := budget.NewBuffer()
		_, addErr := buffer.Add("name", bytes.NewReader(make([]byte, size)))
		buffer.Close()
		checkErr := budget.CheckCapacity(int64(size))
		if apperr.KindOf(addErr) != expected || apperr.KindOf(checkErr) != expected {
			t.Errorf("size %d: Add = %v, CheckCapacity = %v, expected kind %v", size, addErr, checkErr, expected)
		}
	}
	if err := budget.CheckCapacity(40); err != nil {
		t.Errorf("CheckCapacity for exactly the remaining bytes = %v, expected nil", err)
	}

	release()
	if budget.Used() != 0 {
		t.Errorf("used bytes = %d, expected 0", budget.Used())
	}
}
