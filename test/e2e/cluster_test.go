package e2e

import (
	"fmt"
	"testing"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

func TestTenants_OnNATSCluster(t *testing.T) {
	t.Parallel()
	_, natsURL := startNATS(t, 3)
	startNode := func(jobsPerWorker string) *servertest.Server {
		flags := append(getTenantFlags(t), "--nats-url", natsURL, "--jobs-per-worker", jobsPerWorker)
		node := servertest.Start(t, flags...)
		for _, path := range []string{"/jobs", "/assets"} {
			retryWhileUnavailable(t, func() servertest.Response { return withKey(node, "single").Get(path) })
		}
		return node
	}
	renderNode, apiNode := startNode("2"), startNode("0")
	shop, single := withKey(apiNode, "shop-old"), withKey(renderNode, "single")

	t.Run("Jobs", func(t *testing.T) { testJobIsolation(t, shop, single) })
	t.Run("Assets", func(t *testing.T) {
		testAssetIsolation(t, shop, withKey(apiNode, "shop-new"), withKey(apiNode, "single"))
	})
	t.Run("JobSlots", func(t *testing.T) { testJobSlotSharing(t, shop, single) })
	t.Run("Reservations", func(t *testing.T) { testReservations(t, shop, withKey(renderNode, "shop-new")) })
	t.Run("Storage", func(t *testing.T) { testStorageSharing(t, shop, single, withKey(apiNode, "trial")) })
}

// testReservations checks that the space which one node has reserved for a tenant's jobs counts on another.
func testReservations(t *testing.T, node, otherNode *servertest.Server) {
	const side = 450 // reserves about 400 kB of the tenant's 1 MB
	request := fmt.Sprintf(slowJobFormat, side, side)
	ids := []string{submitJob(t, node, request), submitJob(t, otherNode, request)}
	node.Post("/jobs", request).ExpectStatus(t, 507, "reserved")
	otherNode.Post("/assets", buildPaddedQuad(1, 300_000)).ExpectStatus(t, 507, "reserved")

	for _, id := range ids {
		node.Delete("/jobs/"+id).ExpectStatus(t, 200, jobs.Cancelled)
	}
	node.Delete("/jobs/"+submitJob(t, otherNode, request)).ExpectStatus(t, 200, jobs.Cancelled)
}
