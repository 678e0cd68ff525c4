#!/bin/sh
# Prints the version of the checkout in a form that dpkg can order: 1.2.0 at the tag v1.2.0, and 1.2.0+3.gabc1234
# three commits later.
set -eu

if description=$(git describe --tags --match 'v[0-9]*' 2>/dev/null); then
  echo "$description" | sed -E 's/^v//; s/-([0-9]+)-(g[0-9a-f]+)$/+\1.\2/; s/-/~/g'
elif commit_count=$(git rev-list --count HEAD 2>/dev/null); then
  echo "0.0.0+$commit_count.g$(git rev-parse --short HEAD)"
else
  echo 0.0.0
fi
