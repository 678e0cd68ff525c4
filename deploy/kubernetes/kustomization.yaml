# Create the secret that glimpse.yaml refers to, set the image, and run: kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: glimpse
resources:
  - glimpse.yaml
  - nats.yaml
  - scaling.yaml # needs KEDA
  - monitor.yaml # needs the Prometheus Operator
images:
  - name: glimpse
    newName: glimpse
    newTag: latest
configMapGenerator:
  - name: nats
    files: [nats.conf]
