#!/bin/sh
# Installs whichever Debian or Ubuntu packages are missing. Usage: packages.sh build|preview|dist|test
set -eu

build="g++ pkg-config libegl-dev libegl1 libegl-mesa0 libgl-dev libgl1-mesa-dri libisal-dev libdeflate-dev
  libjpeg-dev libturbojpeg0-dev libwebp-dev libavif-dev libvpx-dev libopenh264-dev libdraco-dev
  libmeshoptimizer-dev"
preview="libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev"
test="ffmpeg pngcheck webp libavif-bin assimp-utils libjpeg-turbo-progs curl prometheus chromium glslang-tools"

case ${1:-} in
build) required=$build ;;
preview) required="$build $preview" ;;
dist) required="$build dpkg-dev" ;;
test) required="$build $test" ;;
*) echo "usage: $0 build|preview|dist|test" >&2 && exit 2 ;;
esac

if ! command -v dpkg-query >/dev/null; then
  echo "Not Debian or Ubuntu: install the equivalents of these packages yourself:" $required >&2
  exit 0
fi

missing=
for package in $required; do
  dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing$missing"
[ "$(id -u)" = 0 ] && sudo= || sudo=sudo
$sudo apt-get update -q
# --no-install-recommends keeps out exporters and other services that the tests do not use.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends $missing

# Debian starts Prometheus as a service, open to the network. The tests run one of their own.
case $missing in
*prometheus*) [ ! -d /run/systemd/system ] || $sudo systemctl disable --now prometheus ;;
esac
