version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - misspell
    - modernize
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign

  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush, which is checked.
      exclude-functions:
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteRune
        - (*bufio.Writer).WriteString
        - fmt.Fprint(*bufio.Writer)
        - fmt.Fprintf(*bufio.Writer)
        - fmt.Fprintln(*bufio.Writer)
    gocritic:
      disabled-checks:
        - appendAssign
        - ifElseChain
        - mapKey
    modernize:
      disable: [slicesbackward, stringsseq]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
    staticcheck:
      # The quick fixes are matters of taste, and revive checks the comments.
      checks: [all, -QF*, -ST1000, -ST1020, -ST1021, -ST1022]

  exclusions:
    rules:
      # Only assembly refers to the kernels and their tables.
      - path: internal/base/simd/(kernels_amd64|tag_amd64|portable|tables)\.go
        linters: [unused]
      # A function literal's results are set by the type that it must have.
      - text: \$\d+ - result
        linters: [unparam]
      # Tests join only a few short strings.
      - path: _test\.go
        text: "^stringsbuilder:"
      # Inside the module, a name that explains itself needs no comment.
      - path: (^|/)internal/
        text: "^exported: exported .* should have comment"
      # Readers return io.EOF itself, never wrapped.
      - source: "[=!]= io\\.EOF\\b"
        linters: [errorlint]
      # An underscore between digits, as in ISO8859_2, is Go's own spelling.
      - source: \d_\d
        text: "^ST1003:"
      # Closing what was only read cannot lose data.
      - source: ^\s*defer .*\.Close\(\)$
        linters: [errcheck]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
