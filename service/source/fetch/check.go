package fetch

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"glimpse/internal/apperr"
)

// lookupTimeout bounds the delay that a slow name server adds to CheckURL.
const lookupTimeout = 2 * time.Second

// CheckURL returns an error if a request to rawURL would be refused, without connecting to it. A host name that does
// not resolve passes, because it may resolve later. The check at dial time remains the one that enforces the policy.
func (c *Client) CheckURL(ctx context.Context, rawURL string) error {
	if err := ValidateURL(rawURL); err != nil {
		return err
	}
	parsed, _ := url.Parse(rawURL) // ValidateURL has parsed it
	port, err := net.DefaultResolver.LookupPort(ctx, "tcp", cmp.Or(parsed.Port(), parsed.Scheme))
	if err != nil {
		return apperr.Invalid("expected a port from 0 to 65535")
	}

	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", parsed.Hostname())
	isAllowed := func(address netip.Addr) bool {
		return c.policy.Allows(parsed.Hostname(), netip.AddrPortFrom(address, uint16(port)))
	}
	if len(addresses) > 0 && !slices.ContainsFunc(addresses, isAllowed) {
		return newForbiddenAddressError(parsed.Host)
	}
	return nil
}
