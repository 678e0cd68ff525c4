VERSION ?= $(shell scripts/version.sh)
PREFIX ?= /usr/local
# The .deb's maintainer, as "Name <address>".
dist: export MAINTAINER ?= $(shell git config user.name) <$(shell git config user.email)>
# ARGS is for the server in `make run`, BENCH for `make bench`, and PACKAGES narrows `make test`.
ARGS ?=
BENCH ?=
PACKAGES ?= ./...
# The packages whose goroutines share state. `make test` also runs them with the race detector.
RACE_PACKAGES ?= ./internal/cache ./internal/memfile ./internal/parallel ./worker/pool ./worker/protocol ./service/... ./api

# The egl tag keeps GLX and X11 out. It goes in the environment, so that builds started by tests have it too.
export GOFLAGS := $(shell go env GOFLAGS 2>/dev/null) -tags=egl
STAMP = -ldflags '-s -w -X main.version=$(VERSION)'
TYPESCRIPT = typescript@7.1.2
# The linter's path contains its version, so neither an earlier download nor one on PATH can replace it.
LINTER_VERSION = v2.16.0
LINTER = bin/tools/$(LINTER_VERSION)/golangci-lint

.PHONY: build server client preview run test test-clients soak linter lint bench gallery fidelity dist install clean

build: server client

server:
	@scripts/packages.sh build
	go build $(STAMP) -o bin/glimpse-server ./cmd/server

client:
	CGO_ENABLED=0 go build $(STAMP) -o bin/glimpse ./cmd/glimpse

preview:
	@scripts/packages.sh preview
	go build -tags egl,preview -o bin/glimpse-preview ./cmd/preview

run: server
	bin/glimpse-server $(ARGS)

test:
	@scripts/packages.sh test
	go test $(PACKAGES)
	go test -race $(RACE_PACKAGES)

test-clients:
	go test -tags egl,clients ./test/clients

soak:
	@scripts/packages.sh test
	GLIMPSE_FULL=1 go test -tags egl,soak -timeout 2h ./test/e2e ./codec/webm

linter: $(LINTER)

$(LINTER):
	GOBIN='$(abspath $(@D))' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

lint: linter
	@scripts/packages.sh preview
	go vet -tags egl,preview ./...
	$(LINTER) run --build-tags egl,preview ./...
	npx --yes --package $(TYPESCRIPT) tsc --project api/playground

bench: build
	go run ./tools/bench $(BENCH)

gallery: build
	scripts/gallery.sh

fidelity: build
	go run ./tools/fidelity

dist: GOFLAGS += -trimpath
dist: build
	@scripts/packages.sh dist
	scripts/dist.sh $(VERSION)

# sudo has no Go on its PATH, so it installs what `make build` left.
install: $(if $(SUDO_USER),,build)
	install -D -m 755 -t '$(DESTDIR)$(PREFIX)/bin' bin/glimpse-server bin/glimpse

clean:
	rm -rf bin dist
