package tenant

import (
	"cmp"
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// namePattern matches what is valid as a token of a NATS subject, in a consumer's name and as a directory name.
var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// fileContent is the JSON of --tenants-file.
type fileContent struct {
	Tenants []fileEntry `json:"tenants"`
}

type fileEntry struct {
	Name string   `json:"name"`
	ID   string   `json:"id"` // defaults to Name
	Keys []string `json:"keys"`
	Quotas
}

func (r *Registry) addFile(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var content fileContent
	if err := json.Unmarshal(data, &content, json.RejectUnknownMembers(true)); err != nil {
		return err
	}
	if len(content.Tenants) == 0 {
		return errors.New(`expected at least one tenant, as in {"tenants": [{"name": "shop", "keys": ["KEY"]}]}`)
	}

	for index, entry := range content.Tenants {
		entry.ID = cmp.Or(entry.ID, entry.Name)
		err := entry.validate()
		if err == nil {
			err = r.add(Tenant{ID: entry.ID, Name: entry.Name, Quotas: entry.Quotas}, entry.Keys)
		}
		if err != nil {
			return fmt.Errorf("tenants[%d]: %w", index, err)
		}
	}
	return nil
}

func (e fileEntry) validate() error {
	switch {
	case !namePattern.MatchString(e.Name) || !namePattern.MatchString(e.ID):
		return errors.New("name and id must be 1 to 64 lower-case letters, digits, hyphens and underscores")
	case e.Name == DefaultName:
		return fmt.Errorf("the name %q is reserved", DefaultName)
	case len(e.Keys) == 0:
		return errors.New("keys: expected at least one key")
	case min(e.StorageBytes, int64(e.MaxQueueLength), int64(e.MaxRunningJobs)) < 0:
		return errors.New("storage_bytes, queue and running_jobs must not be negative")
	}
	for index, key := range e.Keys {
		if key == "" || key != strings.TrimSpace(key) {
			return fmt.Errorf("keys[%d] is empty, or starts or ends with white space", index)
		}
	}
	return nil
}
