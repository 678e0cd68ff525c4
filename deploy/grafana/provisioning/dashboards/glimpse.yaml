apiVersion: 1
providers:
  - name: glimpse
    type: file
    options:
      path: /etc/grafana/dashboards
