apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  serviceName: nats
  replicas: 3
  podManagementPolicy: Parallel # no pod is ready until a quorum is running
  selector:
    matchLabels: {app: nats}
  template:
    metadata:
      labels: {app: nats}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: nats}
      containers:
        - name: nats
          image: nats:2.15.4-alpine
          args: [--config, /etc/nats/nats.conf]
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: CLIENT_SECRET
              valueFrom:
                secretKeyRef: {name: glimpse, key: nats-password}
            - name: ROUTE_SECRET
              valueFrom:
                secretKeyRef: {name: glimpse, key: nats-route-password}
            # NATS parses a variable as configuration, so a password that starts with a digit needs the inner quotes.
            - {name: NATS_PASSWORD, value: '"$(CLIENT_SECRET)"'}
            - {name: NATS_ROUTE_PASSWORD, value: '"$(ROUTE_SECRET)"'}
            - name: NATS_ROUTES
              value: >-
                ["nats://route:$(ROUTE_SECRET)@nats-0.nats:6222",
                "nats://route:$(ROUTE_SECRET)@nats-1.nats:6222",
                "nats://route:$(ROUTE_SECRET)@nats-2.nats:6222"]
          ports:
            - {name: client, containerPort: 4222}
            - {name: cluster, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
          readinessProbe:
            httpGet: {path: "/healthz?js-server-only=true", port: monitor}
          livenessProbe:
            httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}
            initialDelaySeconds: 60
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/nats}
            - {name: data, mountPath: /data}
      volumes:
        - name: config
          configMap: {name: nats}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 40Gi} # NATS uses 75% of it, which must exceed --storage-bytes
---
apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: nats}
  ports:
    - {name: client, port: 4222}
    - {name: cluster, port: 6222}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nats
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: nats}
---
# NATS stores every asset and result, so in addition to its passwords, only Glimpse and the other NATS pods may connect.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nats
spec:
  podSelector:
    matchLabels: {app: nats}
  ingress:
    - from: [{podSelector: {matchLabels: {app: glimpse}}}]
      ports: [{port: 4222}]
    - from: [{podSelector: {matchLabels: {app: nats}}}]
      ports: [{port: 6222}]
