# Add -f deploy/compose.nvidia.yaml on a host that has the NVIDIA Container Toolkit.
services:
  glimpse:
    environment:
      GLIMPSE_REQUIRE_GPU: "true"
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu, graphics, compute, utility]
