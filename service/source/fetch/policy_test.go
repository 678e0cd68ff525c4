package fetch

import (
	"net/netip"
	"strings"
	"testing"
)

// Allows is a pure function, so this test opens no connection.
func TestPolicy_Allows(t *testing.T) {
	policy, err := ParsePolicy([]string{
		"Store.Internal", "cache:9000", "10.1.0.0/16", "192.168.1.5", "127.0.0.1:9000", "fd00::7",
	})
	if err != nil {
		t.Fatal(err)
	}
	expectAllowed := func(host, address string, expected bool) {
		if actual := policy.Allows(host, netip.MustParseAddrPort(address)); actual != expected {
			t.Errorf("Allows(%s, %s) = %v, expected %v", host, address, actual, expected)
		}
	}

	const allowedAddresses = `
		93.184.215.14:443 [2606:2800:21f::1]:80 [64:ff9b::5db8:d70e]:80 [::ffff:93.184.215.14]:80
		10.1.2.3:80 192.168.1.5:1 127.0.0.1:9000 [fd00::7]:80`
	for address := range strings.FieldsSeq(allowedAddresses) {
		expectAllowed("a.example", address, true)
	}

	const blockedAddresses = `
		127.0.0.1:80 127.9.9.9:9000 0.0.0.0:80 0.1.2.3:80 10.2.0.1:80 172.16.0.1:80 192.168.1.6:80
		169.254.1.1:80 100.64.0.1:80 198.18.0.1:80 192.0.0.8:80 224.0.0.1:80 240.0.0.1:80 255.255.255.255:80
		[::1]:80 [::]:80 [fe80::1%eth0]:80 [fd00::8]:80 [fec0::1]:80 [ff02::1]:80 [::ffff:10.2.0.1]:80
		[::a02:1]:80 [64:ff9b::a02:1]:80 [2002:a02:1::]:80 [2001::1]:80`
	for address := range strings.FieldsSeq(blockedAddresses) {
		expectAllowed("a.example", address, false)
	}

	expectAllowed("store.internal", "10.9.9.9:443", true)
	expectAllowed("cache", "10.9.9.9:9000", true)
	expectAllowed("cache", "10.9.9.9:22", false)
}

func TestParsePolicy_RejectsURL(t *testing.T) {
	if _, err := ParsePolicy([]string{"http://store/"}); err == nil {
		t.Error("a URL was accepted as a host")
	}
}
