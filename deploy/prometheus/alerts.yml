groups:
  - name: glimpse
    rules:
      - alert: GlimpseDown
        expr: up{job="glimpse"} == 0 or absent(up{job="glimpse"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Prometheus cannot reach Glimpse."

      - alert: GlimpseWorkerDown
        expr: glimpse_worker_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Worker {{ $labels.worker }} cannot render. Run glimpse-server doctor on its host."

      - alert: GlimpseSoftwareRendering
        expr: max by (job, instance) (glimpse_renderer_info{software="true"})
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Glimpse renders on the CPU. Run glimpse-server doctor to see why it has no GPU."

      - alert: GlimpseWorkerRestarting
        expr: increase(glimpse_worker_restarts_total[15m]) > 3
        labels: {severity: warning}
        annotations:
          summary: "Worker {{ $labels.worker }} restarts repeatedly. The server's log gives each cause."

      - alert: GlimpseServerErrors
        expr: |
          sum by (job, instance) (rate(glimpse_requests_total{code=~"5..", code!="507", route!="/readyz"}[5m]))
            / sum by (job, instance) (rate(glimpse_requests_total{route!~"/healthz|/readyz|/metrics"}[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a 5xx."

      - alert: GlimpseRefusingRequests
        expr: sum by (job, instance, tenant) (rate(glimpse_tenant_requests_total{code="429"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Tenant {{ $labels.tenant }} gets 429. The queue, or its share of it, is full."

      - alert: GlimpseQueueSlow
        expr: glimpse_queue_oldest_age_seconds > 30
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A render has waited {{ $value | humanizeDuration }} for a worker."

      # The usual duration depends on the workload, so these two compare the median with that of the previous day.
      - alert: GlimpseDrawSlow
        expr: |
          histogram_quantile(0.5, sum by (job, integrator, le) (rate(glimpse_draw_duration_seconds_bucket[15m]))) > 1
            > 4 * histogram_quantile(0.5, sum by (job, integrator, le) (rate(glimpse_draw_duration_seconds_bucket[1d] offset 1h)))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Drawing with the {{ $labels.integrator }} integrator takes {{ $value | humanizeDuration }}, over 4 times as long as usual."

      - alert: GlimpseEncodeSlow
        expr: |
          histogram_quantile(0.5, sum by (job, format, le) (rate(glimpse_encode_duration_seconds_bucket[15m]))) > 1
            > 4 * histogram_quantile(0.5, sum by (job, format, le) (rate(glimpse_encode_duration_seconds_bucket[1d] offset 1h)))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Encoding {{ $labels.format }} takes {{ $value | humanizeDuration }}, over 4 times as long as usual."

      - alert: GlimpseJobsWaiting
        expr: max by (job) (glimpse_jobs_oldest_age_seconds) > 1800
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A job has waited {{ $value | humanizeDuration }} for a node."

      - alert: GlimpseStorageDown
        expr: glimpse_storage_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Jobs and assets are unavailable. Check NATS, or the disk of --data-dir."

      # New assets and jobs are refused from 75%, because the rest is reserved for results.
      - alert: GlimpseStorageNearlyFull
        expr: max by (job) (glimpse_storage_bytes / glimpse_storage_limit_bytes) > 0.65
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Storage is {{ $value | humanizePercentage }} full. Delete assets and ended jobs, or raise --storage-bytes."

      # This also covers a full disk, a tenant's share and the quota for job records, which the gauges do not show.
      - alert: GlimpseStorageRefusing
        expr: sum by (job, tenant) (increase(glimpse_tenant_requests_total{code="507"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Tenant {{ $labels.tenant }} gets 507. Its share of storage, or the disk, is full."

      - alert: GlimpseJobsFailing
        expr: |
          sum by (job) (rate(glimpse_jobs_total{status="failed"}[15m]))
            / sum by (job) (rate(glimpse_jobs_total{status=~"succeeded|failed"}[15m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of jobs fail. The server's log gives each cause."

      - alert: GlimpseWebhooksAbandoned
        expr: sum by (job) (increase(glimpse_webhooks_total{outcome="abandoned"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A webhook was not delivered. The server's log and the job give the cause."

      - alert: GlimpseWorkerMemoryExhausted
        expr: glimpse_worker_memory_waiting > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Requests wait for the memory of worker {{ $labels.worker }}. Raise --worker-memory, or add nodes."
