apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: glimpse
spec:
  scaleTargetRef: {name: glimpse}
  minReplicaCount: 2
  maxReplicaCount: 8
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus-operated.monitoring:9090
        # Render metrics are per node, but every node reports the same job metrics.
        # Running work is included, so that busy pods are not scaled down.
        query: sum(avg_over_time(glimpse_queue_depth[1m])) + sum(avg_over_time(glimpse_worker_running[1m])) + max(glimpse_jobs_queued or vector(0))
        threshold: "8" # per pod
