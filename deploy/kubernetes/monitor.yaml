apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: glimpse
spec:
  selector:
    matchLabels: {app: glimpse}
  endpoints:
    - {port: http, interval: 15s}
