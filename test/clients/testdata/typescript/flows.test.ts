import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.d.ts";

type Schemas = components["schemas"];

const client = createClient<paths>({
  baseUrl: process.env.GLIMPSE_URL,
  headers: { Authorization: `Bearer ${process.env.GLIMPSE_KEY}` },
});
const output = { width: 32, height: 32 };

test("a report is typed", async () => {
  const { data } = await client.POST("/render", {
    body: {
      scene: { sample: "shapes" },
      camera: { position: [0, 2, 5] },
      effects: { scanner: {} },
      output: { ...output, format: "json" },
    },
  });
  assert(typeof data === "object");
  const report: Schemas["Report"] = data;
  assert.deepEqual(report.camera.position, [0, 2, 5]);
  assert(report.effects.scanner && report.effects.scanner.points > 0);
});

test("an error is typed", async () => {
  const { error } = await client.POST("/render", { body: { scene: { sample: "shapes" }, camera: { fov: 999 } } });
  assert.equal(error?.status, 422);
  assert.match(error.detail, /camera\.fov/);
});

test("an asset is stored, rendered by URL and deleted", async () => {
  const { data: asset } = await client.POST("/assets", {
    body: await readFile(process.env.MODEL_PATH!, "utf8"),
    bodySerializer: (body) => body,
  });
  assert.equal(asset?.counts?.triangles, 1);

  const path = { id: asset.id };
  const { data: image } = await client.GET("/assets/{id}/render", {
    params: { path, query: { "output.width": 32, "output.format": "webp", "camera.position": [0, 0, 5] } },
    parseAs: "blob",
  });
  assert.equal(image?.type, "image/webp");
  assert.equal((await client.DELETE("/assets/{id}", { params: { path } })).response.status, 204);
});

test("jobs are submitted, paged and deleted", async () => {
  for (const order of ["1", "2"]) {
    await client.POST("/jobs", { body: { scene: { sample: "shapes" }, output, metadata: { order } } });
  }
  const { data: firstPage } = await client.GET("/jobs", { params: { query: { limit: 1 } } });
  const { data: secondPage } = await client.GET("/jobs", { params: { query: { after: firstPage?.next } } });
  let job = secondPage?.jobs[0];
  assert.equal(job?.metadata?.order, "2");

  const params = { path: { id: job.id } };
  while (job?.status === "queued" || job?.status === "running") {
    await setTimeout(20);
    job = (await client.GET("/jobs/{id}", { params })).data;
  }
  const { data: image } = await client.GET("/jobs/{id}/result", { params, parseAs: "blob" });
  assert.equal(job?.status, "succeeded");
  assert.equal(image?.size, job.result?.bytes);
  assert.equal((await client.DELETE("/jobs/{id}", { params })).response.status, 204);
});
