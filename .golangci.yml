version: "2"
run:
  build-tags: [egl]
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 20
    lll:
      line-length: 120
      tab-width: 4
    depguard:
      rules:
        json:
          deny:
            - {pkg: encoding/json$, desc: "use encoding/json/v2, with the options in internal/jsonutil"}
        layer-0:
          files: ["${base-path}/internal/**", "!$test", "!**/testutil/**"]
          deny:
            - {pkg: glimpse/cmd, desc: &layers "see the layers in docs/architecture.md"}
            - {pkg: glimpse/tools, desc: *layers}
            - {pkg: glimpse/api, desc: *layers}
            - {pkg: glimpse/service, desc: *layers}
            - {pkg: glimpse/worker, desc: *layers}
            - {pkg: glimpse/engine, desc: *layers}
            - {pkg: glimpse/samples, desc: *layers}
            - {pkg: glimpse/client, desc: *layers}
            - {pkg: glimpse/render, desc: *layers}
            - {pkg: glimpse/shaders, desc: *layers}
            - {pkg: glimpse/request, desc: *layers}
            - {pkg: glimpse/model, desc: *layers}
            - {pkg: glimpse/codec, desc: *layers}
            - {pkg: glimpse/scene, desc: *layers}
            - {pkg: glimpse/pixel, desc: *layers}
        layer-1:
          files: ["${base-path}/request/**", "${base-path}/model/**", "${base-path}/codec/**", "${base-path}/scene/**", "${base-path}/pixel/**", "!$test"]
          deny:
            - {pkg: glimpse/cmd, desc: *layers}
            - {pkg: glimpse/tools, desc: *layers}
            - {pkg: glimpse/api, desc: *layers}
            - {pkg: glimpse/service, desc: *layers}
            - {pkg: glimpse/worker, desc: *layers}
            - {pkg: glimpse/engine, desc: *layers}
            - {pkg: glimpse/samples, desc: *layers}
            - {pkg: glimpse/client, desc: *layers}
            - {pkg: glimpse/render, desc: *layers}
            - {pkg: glimpse/shaders, desc: *layers}
        layer-2:
          files: ["${base-path}/render/**", "${base-path}/shaders/**", "!$test"]
          deny:
            - {pkg: glimpse/cmd, desc: *layers}
            - {pkg: glimpse/tools, desc: *layers}
            - {pkg: glimpse/api, desc: *layers}
            - {pkg: glimpse/service, desc: *layers}
            - {pkg: glimpse/worker, desc: *layers}
            - {pkg: glimpse/engine, desc: *layers}
            - {pkg: glimpse/samples, desc: *layers}
            - {pkg: glimpse/client, desc: *layers}
            - {pkg: glimpse/request, desc: *layers}
            - {pkg: glimpse/model, desc: *layers}
            - {pkg: net/http, desc: *layers}
        layer-3:
          files: ["${base-path}/engine/**", "${base-path}/samples/**", "${base-path}/client/**", "!$test"]
          deny:
            - {pkg: glimpse/cmd, desc: *layers}
            - {pkg: glimpse/tools, desc: *layers}
            - {pkg: glimpse/api, desc: *layers}
            - {pkg: glimpse/service, desc: *layers}
            - {pkg: glimpse/worker, desc: *layers}
        client:
          files: ["${base-path}/client/**", "!$test"]
          deny:
            - {pkg: glimpse/engine, desc: *layers}
            - {pkg: glimpse/render, desc: *layers}
            - {pkg: glimpse/samples, desc: *layers}
        layer-4:
          files: ["${base-path}/worker/**", "!$test"]
          deny:
            - {pkg: glimpse/cmd, desc: *layers}
            - {pkg: glimpse/tools, desc: *layers}
            - {pkg: glimpse/api, desc: *layers}
            - {pkg: glimpse/service, desc: *layers}
        layer-5:
          files: ["${base-path}/service/**", "!$test"]
          deny:
            - {pkg: glimpse/cmd, desc: *layers}
            - {pkg: glimpse/tools, desc: *layers}
            - {pkg: glimpse/api, desc: *layers}
            - {pkg: glimpse/engine, desc: *layers}
            - {pkg: glimpse/render, desc: *layers}
        layer-6:
          files: ["${base-path}/api/**", "!$test"]
          deny:
            - {pkg: glimpse/cmd, desc: *layers}
            - {pkg: glimpse/tools, desc: *layers}
            - {pkg: glimpse/engine, desc: *layers}
            - {pkg: glimpse/render, desc: *layers}
  exclusions:
    presets: [std-error-handling]
    rules:
      # Go has no syntax for splitting a struct tag across lines.
      - linters: [lll]
        source: '`.*\b(doc|help):".*`'
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
