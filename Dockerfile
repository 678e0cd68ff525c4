# One image for NVIDIA, for other GPUs and for none. Both arguments must name the same release of Debian or Ubuntu.
ARG BUILDER=golang:1.27-bookworm
ARG BASE=debian:bookworm-slim

FROM ${BUILDER} AS build
WORKDIR /src
COPY scripts/packages.sh scripts/
RUN scripts/packages.sh dist
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=0.0.0
# The maintainer of the .deb that the image installs. The build stage has no git user.
ARG MAINTAINER="Image builder <root@localhost>"
RUN make dist VERSION=${VERSION}

FROM ${BASE}
RUN --mount=type=bind,from=build,source=/src/dist,target=/mnt \
    apt-get update -q \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends /mnt/*.deb curl \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /var/lib/glimpse glimpse \
    && install -d -o glimpse -g glimpse /var/lib/glimpse /var/cache/glimpse

# NVIDIA's runtime mounts the driver's EGL library only for "graphics", and does not always mount the file that names it.
# Where that library is absent, EGL passes over the file and uses Mesa.
RUN echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}' \
    > /usr/share/glvnd/egl_vendor.d/10_nvidia.json
ENV NVIDIA_DRIVER_CAPABILITIES=graphics,compute,utility \
    LD_LIBRARY_PATH=/usr/local/nvidia/lib64 \
    XDG_CACHE_HOME=/var/cache/glimpse \
    GLIMPSE_DATA_DIR=/var/lib/glimpse \
    GLIMPSE_LISTEN=:8080 \
    GLIMPSE_LOG_FORMAT=json

USER 10001:10001
EXPOSE 8080
VOLUME /var/lib/glimpse
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["glimpse-server"]
