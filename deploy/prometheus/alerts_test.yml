# promtool test rules deploy/prometheus/alerts_test.yml
rule_files: [alerts.yml]

tests:
  - name: a healthy node with bad clients and one crash raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="glimpse"}', values: 1x30}
      - {series: 'glimpse_worker_up{worker="0"}', values: 1x28 0 1}
      - {series: 'glimpse_worker_restarts_total{worker="0"}', values: 0x28 1 1}
      - {series: 'glimpse_renderer_info{software="false"}', values: 1x30}
      - {series: 'glimpse_requests_total{route="/render", code="200"}', values: 0+100x30}
      - {series: 'glimpse_requests_total{route="/render", code="422"}', values: 0+100x30}
      - {series: 'glimpse_requests_total{route="/render", code="503"}', values: 0+1x30}
      - {series: 'glimpse_tenant_requests_total{tenant="shop", code="429"}', values: 0x27 5 5 5}
      - {series: glimpse_queue_oldest_age_seconds, values: 2x30}
      - {series: glimpse_jobs_oldest_age_seconds, values: 60x30}
      - {series: glimpse_storage_up, values: 1x30}
      - {series: glimpse_storage_bytes, values: 60x30}
      - {series: 'glimpse_tenant_requests_total{tenant="shop", code="507"}', values: 0x30}
      - {series: 'glimpse_jobs_total{status="succeeded"}', values: 0+10x30}
      - {series: 'glimpse_jobs_total{status="failed"}', values: 0+1x30}
      - {series: 'glimpse_webhooks_total{outcome="retried"}', values: 0+1x30}
      - {series: glimpse_worker_memory_waiting, values: 0x20 3x4 0x4}
      - {series: glimpse_storage_limit_bytes, values: 100x30}
    promql_expr_test:
      - {expr: 'max_over_time(ALERTS{alertstate="firing"}[30m])', eval_time: 30m, exp_samples: []}

  - name: a node comes back from a restart without its GPU
    interval: 1m
    input_series:
      - {series: 'glimpse_renderer_info{instance="a", worker="0", software="false"}', values: 1x4 stale}
      - {series: 'glimpse_renderer_info{instance="a", worker="0", software="true"}', values: _x5 1x10}
    alert_rule_test:
      - {alertname: GlimpseSoftwareRendering, eval_time: 4m}
      - alertname: GlimpseSoftwareRendering
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Glimpse renders on the CPU. Run glimpse-server doctor to see why it has no GPU.}

  - name: a duration that rises raises an alert, and one that is always long does not
    interval: 5m
    input_series:
      - {series: 'glimpse_draw_duration_seconds_bucket{integrator="raster", le="1"}', values: 0+10x24 240x12}
      - {series: 'glimpse_draw_duration_seconds_bucket{integrator="raster", le="10"}', values: 0+10x37}
      - {series: 'glimpse_draw_duration_seconds_bucket{integrator="raster", le="+Inf"}', values: 0+10x37}
      - {series: 'glimpse_encode_duration_seconds_bucket{format="png", le="1"}', values: 0+10x24 240x12}
      - {series: 'glimpse_encode_duration_seconds_bucket{format="png", le="10"}', values: 0+10x37}
      - {series: 'glimpse_encode_duration_seconds_bucket{format="png", le="+Inf"}', values: 0+10x37}
      - {series: 'glimpse_encode_duration_seconds_bucket{format="webm", le="1"}', values: 0x37}
      - {series: 'glimpse_encode_duration_seconds_bucket{format="webm", le="10"}', values: 0+10x37}
      - {series: 'glimpse_encode_duration_seconds_bucket{format="webm", le="+Inf"}', values: 0+10x37}
    promql_expr_test:
      - expr: count by (alertname, integrator, format) (ALERTS{alertstate="firing", alertname=~".*Slow"})
        eval_time: 160m
        exp_samples:
          - {labels: '{alertname="GlimpseDrawSlow", integrator="raster"}', value: 1}
          - {labels: '{alertname="GlimpseEncodeSlow", format="png"}', value: 1}

  - name: no node is left
    alert_rule_test:
      - alertname: GlimpseDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, job: glimpse}
            exp_annotations: {summary: Prometheus cannot reach Glimpse.}

  - name: every other fault raises its alert, and probes do not dilute the errors
    interval: 1m
    input_series:
      - {series: 'up{job="glimpse"}', values: 0x30}
      - {series: glimpse_worker_up, values: 0x30}
      - {series: glimpse_worker_restarts_total, values: 0+1x30}
      - {series: 'glimpse_requests_total{route="/readyz", code="200"}', values: 0+1000x30}
      - {series: 'glimpse_requests_total{route="/render", code="200"}', values: 0+8x30}
      - {series: 'glimpse_requests_total{route="/render", code="429"}', values: 0+1x30}
      - {series: 'glimpse_requests_total{route="/render", code="503"}', values: 0+1x30}
      - {series: 'glimpse_tenant_requests_total{tenant="shop", code="429"}', values: 0+1x30}
      - {series: glimpse_queue_oldest_age_seconds, values: 45x30}
      - {series: glimpse_jobs_oldest_age_seconds, values: 3600x30}
      - {series: glimpse_storage_up, values: 0x30}
      - {series: glimpse_storage_bytes, values: 70x30}
      - {series: 'glimpse_tenant_requests_total{tenant="shop", code="507"}', values: 0x15 1x14}
      - {series: 'glimpse_jobs_total{status="succeeded"}', values: 0+2x30}
      - {series: 'glimpse_jobs_total{status="failed"}', values: 0+1x30}
      - {series: 'glimpse_webhooks_total{outcome="abandoned"}', values: 0x5 1x24}
      - {series: glimpse_worker_memory_waiting, values: 2x30}
      - {series: glimpse_storage_limit_bytes, values: 100x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="GlimpseDown"}', value: 1}
          - {labels: '{alertname="GlimpseWorkerDown"}', value: 1}
          - {labels: '{alertname="GlimpseWorkerRestarting"}', value: 1}
          - {labels: '{alertname="GlimpseServerErrors"}', value: 1}
          - {labels: '{alertname="GlimpseRefusingRequests"}', value: 1}
          - {labels: '{alertname="GlimpseQueueSlow"}', value: 1}
          - {labels: '{alertname="GlimpseJobsWaiting"}', value: 1}
          - {labels: '{alertname="GlimpseStorageDown"}', value: 1}
          - {labels: '{alertname="GlimpseStorageNearlyFull"}', value: 1}
          - {labels: '{alertname="GlimpseStorageRefusing"}', value: 1}
          - {labels: '{alertname="GlimpseJobsFailing"}', value: 1}
          - {labels: '{alertname="GlimpseWebhooksAbandoned"}', value: 1}
          - {labels: '{alertname="GlimpseWorkerMemoryExhausted"}', value: 1}
