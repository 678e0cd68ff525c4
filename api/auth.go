package api

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/service/tenant"
)

// authenticator identifies the caller of each route that is not public.
type authenticator struct {
	tenants     tenant.Registry
	hostNames   []string
	crossOrigin http.CrossOriginProtection
}

func newAuthenticator(config Config, tenants tenant.Registry) *authenticator {
	return &authenticator{tenants: tenants, hostNames: append([]string{"localhost"}, config.HostNames...)}
}

// Authenticate returns the caller of r, or an error if r must be rejected.
func (a *authenticator) Authenticate(r *http.Request) (tenant.Tenant, error) {
	if !a.tenants.HasKeys() {
		return a.tenants.GetDefault(), a.checkAnonymousRequest(r)
	}

	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	caller, ok := a.tenants.Find(strings.TrimSpace(key))
	if !ok || !strings.EqualFold(scheme, "Bearer") {
		return tenant.Tenant{}, apperr.New(apperr.Unauthenticated,
			`send one of the server's --api-keys as "Authorization: Bearer KEY"`)
	}
	return caller, nil
}

// checkAnonymousRequest keeps web pages from using a browser to reach a server that has no keys. The host check
// prevents DNS rebinding, and the origin check prevents cross-site request forgery.
func (a *authenticator) checkAnonymousRequest(r *http.Request) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	if !a.isAllowedHost(host) {
		return apperr.New(apperr.Forbidden,
			"this server has no key and does not accept the host name %.100q: "+
				"add it to --host-names, or set --api-keys", host)
	}
	if a.crossOrigin.Check(r) != nil {
		return apperr.New(apperr.Forbidden, "a page from another origin may not use a server that has no key")
	}
	return nil
}

func (a *authenticator) isAllowedHost(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	return slices.ContainsFunc(a.hostNames, func(name string) bool { return strings.EqualFold(name, host) })
}
