apiVersion: apps/v1
kind: Deployment
metadata:
  name: glimpse
spec:
  selector:
    matchLabels: {app: glimpse}
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1} # there may be no free GPU for an extra pod
  template:
    metadata:
      labels: {app: glimpse}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # a Service named glimpse would inject GLIMPSE_* variables
      terminationGracePeriodSeconds: 140 # the preStop delay plus --drain-timeout
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: glimpse
          image: glimpse
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: GLIMPSE_REQUIRE_GPU, value: "true"}
            - name: CLIENT_SECRET
              valueFrom:
                secretKeyRef: {name: glimpse, key: nats-password}
            - name: GLIMPSE_NATS_URL
              value: >-
                nats://glimpse:$(CLIENT_SECRET)@nats-0.nats:4222,
                nats://glimpse:$(CLIENT_SECRET)@nats-1.nats:4222,
                nats://glimpse:$(CLIENT_SECRET)@nats-2.nats:4222
            - name: GLIMPSE_API_KEYS
              valueFrom:
                secretKeyRef: {name: glimpse, key: api-keys}
          resources:
            requests: {cpu: "4", memory: 8Gi}
            # The workers' memory limits derive from this one, so they are replaced before the kernel kills the pod.
            limits: {memory: 16Gi, nvidia.com/gpu: "1"}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          lifecycle:
            preStop: # waits until the Service has removed this pod from its endpoints
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: shaders, mountPath: /var/cache/glimpse}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: shaders, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: glimpse
  labels: {app: glimpse}
spec:
  selector: {app: glimpse}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: glimpse
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: glimpse}
