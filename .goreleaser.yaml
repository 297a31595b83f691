# Run by .ci/release, which sets VERSION and makes the files in .release/.
version: 2
project_name: namu

builds:
  - main: ./cmd/namu
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/namu-html/namu/internal/command/cli.releaseVersion={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs
      - { src: .release/completions, dst: completions }
      - { src: .release/licenses, dst: licenses }

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ .Env.VERSION }}"
