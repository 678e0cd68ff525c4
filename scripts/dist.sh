#!/bin/sh
# Packages the programs in bin/ into a tarball and a .deb in dist/. Usage: MAINTAINER='Name <address>' dist.sh VERSION
set -eu
umask 022

case ${MAINTAINER-} in
?*' <'?*@?*'>') ;;
*)
  echo "MAINTAINER is '${MAINTAINER-}': set it to 'Name <address>', or set git's user.name and user.email" >&2
  exit 1
  ;;
esac

version=$1
architecture=$(dpkg --print-architecture)
temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT
rm -rf dist
mkdir dist

# Go modules are linked statically, so the packages include their licenses. C libraries come from the system.
notices_file=$temp_directory/NOTICES
go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/server ./cmd/glimpse |
  sort -u |
  while read -r module module_directory; do
    printf '\n== %s\n\n' "$module"
    find "$module_directory" -maxdepth 1 -type f \
      \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +
  done >"$notices_file"
cat >>"$notices_file" <<'NOTICE'

== H.264

MP4 output uses the system's OpenH264 library, which this package does not contain.
Cisco's H.264 patent license covers only the binaries that Cisco distributes.
NOTICE

tarball_name=glimpse-$version-linux-$architecture
install -D -t "$temp_directory/$tarball_name/bin" bin/glimpse-server bin/glimpse
cp -r LICENSE "$notices_file" openapi.yaml deploy "$temp_directory/$tarball_name"
rm -r "$temp_directory/$tarball_name"/deploy/*.go "$temp_directory/$tarball_name/deploy/debian"
tar -C "$temp_directory" --owner=0 --group=0 -czf "dist/$tarball_name.tar.gz" "$tarball_name"

package_root=$temp_directory/debian/glimpse
install -D -t "$package_root/usr/bin" bin/glimpse-server bin/glimpse
install -D -m 644 -t "$package_root/lib/systemd/system" deploy/systemd/glimpse.service
install -D -m 600 deploy/systemd/glimpse.env "$package_root/etc/default/glimpse"
install -D -m 644 LICENSE "$package_root/usr/share/doc/glimpse/copyright"
install -m 644 "$notices_file" "$package_root/usr/share/doc/glimpse"
install -D -t "$package_root/DEBIAN" deploy/debian/postinst deploy/debian/prerm
echo /etc/default/glimpse >"$package_root/DEBIAN/conffiles"
cp deploy/debian/control "$temp_directory/debian"
echo "glimpse ($version) stable; urgency=medium

  * Glimpse $version.

 -- $MAINTAINER  $(date -R)" >"$temp_directory/debian/changelog"
(
  cd "$temp_directory"
  dpkg-shlibdeps "$package_root/usr/bin/glimpse-server"
  dpkg-gencontrol -P"$package_root" -Vmaintainer="$MAINTAINER"
)
dpkg-deb --root-owner-group --build "$package_root" dist
