# GLIMPSE_API_KEYS=... docker compose -f deploy/compose.yaml up
name: glimpse

services:
  glimpse:
    build: ..
    image: glimpse
    pull_policy: build
    environment:
      GLIMPSE_API_KEYS: ${GLIMPSE_API_KEYS:?set it to a secret, such as the output of openssl rand -hex 16}
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/var/lib/glimpse", "shaders:/var/cache/glimpse"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 135s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.17.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:13.2.3
    environment:
      # Anonymous users have read-only access, and no account has a default password.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/glimpse.json
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["./grafana/provisioning:/etc/grafana/provisioning:ro", "./grafana/dashboards:/etc/grafana/dashboards:ro"]
    restart: unless-stopped

volumes:
  data:
  shaders:
  prometheus:
