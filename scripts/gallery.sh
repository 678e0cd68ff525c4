#!/bin/sh
# Starts a temporary server and renders each examples/NAME.json to docs/images/NAME, in the format that it requests.
set -eu

temp_directory=$(mktemp -d)
server_output=$temp_directory/stdout
response_file=$temp_directory/response

bin/glimpse-server --listen 127.0.0.1:0 --data-dir "$temp_directory/data" --scene-root examples \
  --effects-dir examples/effects --render-timeout 30m --log-level warn >"$server_output" &
server_pid=$!
trap 'kill $server_pid; wait $server_pid; rm -rf "$temp_directory"' EXIT
trap 'exit 1' INT TERM

# The server prints its URL when it is ready.
until render_url=$(grep -so 'http://[0-9.:]*/render' "$server_output"); do
  kill -0 $server_pid
  sleep 0.1
done

mkdir -p docs/images
for request_file in examples/*.json; do
  content_type=$(curl --silent --show-error --data-binary "@$request_file" --output "$response_file" \
    --write-out '%{content_type}' "$render_url")
  if [ "$content_type" = application/problem+json ]; then
    echo "$request_file: $(cat "$response_file")" >&2
    exit 1
  fi

  output_file=docs/images/$(basename "$request_file" .json).${content_type#*/}
  cp "$response_file" "$output_file"
  echo "$output_file"
done
