package fetch

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// reservedNetworks lists the non-public networks that netip does not classify: IANA's special-purpose
// registries, and the IPv6 ranges that embed an IPv4 address.
var reservedNetworks = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("168.63.129.16/32"), // Azure's host agent
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("192.0.2.0/24"),
	netip.MustParsePrefix("192.88.99.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("198.51.100.0/24"),
	netip.MustParsePrefix("203.0.113.0/24"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/23"),
	netip.MustParsePrefix("2001:db8::/32"),
	netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("3fff::/20"),
}

var (
	globalIPv6Network = netip.MustParsePrefix("2000::/3")
	nat64Network      = netip.MustParsePrefix("64:ff9b::/96")
)

func containsAddress(networks []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

func isPublic(address netip.Addr) bool {
	if nat64Network.Contains(address) {
		address, _ = netip.AddrFromSlice(address.AsSlice()[12:]) // the last 4 bytes are the IPv4 address
	}
	if !address.IsGlobalUnicast() || address.IsPrivate() {
		return false
	}
	if !address.Is4() && !globalIPv6Network.Contains(address) {
		return false
	}
	return !containsAddress(reservedNetworks, address)
}

// Policy allows connections to public addresses and to the hosts and networks in --allow-hosts.
type Policy struct {
	hosts    []string // "host" or "host:port", in lower case
	networks []netip.Prefix
}

// ParsePolicy parses CIDR networks, and host names and addresses with or without a port.
func ParsePolicy(entries []string) (Policy, error) {
	var policy Policy
	for _, entry := range entries {
		if address, err := netip.ParseAddr(entry); err == nil {
			policy.networks = append(policy.networks, netip.PrefixFrom(address, address.BitLen()))
			continue
		}
		if !strings.Contains(entry, "/") {
			policy.hosts = append(policy.hosts, strings.ToLower(entry))
			continue
		}

		network, err := netip.ParsePrefix(entry)
		if err != nil {
			return Policy{}, fmt.Errorf("%q is not a host, a host:port or a network such as 10.0.0.0/8", entry)
		}
		policy.networks = append(policy.networks, network)
	}
	return policy, nil
}

// Allows reports whether a URL whose host resolved to destination may be fetched.
func (p Policy) Allows(host string, destination netip.AddrPort) bool {
	address := destination.Addr().Unmap()
	if isPublic(address) || containsAddress(p.networks, address) {
		return true
	}

	host = strings.ToLower(host)
	port := strconv.Itoa(int(destination.Port()))
	return slices.Contains(p.hosts, host) ||
		slices.Contains(p.hosts, net.JoinHostPort(host, port)) ||
		slices.Contains(p.hosts, net.JoinHostPort(address.String(), port))
}
