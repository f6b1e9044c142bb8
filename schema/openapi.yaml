openapi: 3.1.0
info:
  title: skipbook
  version: "1"
  description: >
    Test skips for GPU libraries. Every GET also takes HEAD. Any request may get an error in the
    form of the `Error` response; 503 means that it is worth trying again.
  license: {name: MIT, identifier: MIT}

# Reading needs a token only on a server that has a read token.
security: [{}, {bearer: []}, {basic: []}]

paths:
  /skips:
    get:
      operationId: getSkips
      summary: The rules that can apply, given what is stated
      description: >
        A parameter left out filters nothing. One that is unknown, repeated, empty or malformed is
        a 400. `+` is a plus, not a space. The JSON answer, saved, is a snapshot.
      parameters:
        - {name: project, in: query, schema: {type: string}, example: miopen,
           description: This project's rules and those that name no project}
        - {name: backend, in: query, schema: {type: string, enum: [hip, rocm, cuda, cpu]}, example: hip}
        - {name: arch, in: query, schema: {type: string}, example: "gfx90a:xnack+",
           description: A device's arch; it implies the backend}
        - {name: dtype, in: query, schema: {type: string}, example: bf16,
           description: A dtype that the test has}
        - {name: os, in: query, schema: {type: string, enum: [linux, windows, wsl]}, example: linux}
        - {name: rocm, in: query, schema: {type: string}, example: "6.4.1"}
        - {name: cuda, in: query, schema: {type: string}, example: "12.4"}
        - {name: test, in: query, schema: {type: string}, example: Small/Gemm.Run/0,
           description: A test's whole name}
        - {name: revision, in: query, schema: {$ref: "#/components/schemas/Revision"},
           description: Answer from this revision; such an answer never changes}
        - {name: format, in: query, schema: {type: string, enum: [json, yaml, text], default: json},
           example: yaml}
        - {name: If-None-Match, in: header, schema: {type: string}}
      responses:
        "200":
          description: The rules
          headers:
            ETag: {required: true, schema: {type: string}, description: A hash of the answer}
            Cache-Control: {required: true, schema: {type: string}}
            Skipbook-Revision: {required: true, schema: {$ref: "#/components/schemas/Revision"}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Snapshot"}}
            application/yaml: {schema: {type: string, description: One manifest in each document}}
            text/plain: {schema: {type: string, description: One line for each `test` glob}}
        "304": {description: The answer is still the one that If-None-Match names}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error", description: "`code` is `unknown_revision`"}
        "503": {$ref: "#/components/responses/Error"}

  /revisions:
    get:
      operationId: getRevisions
      summary: Which revision was current when, and any fault that the server lives with
      parameters:
        - {name: limit, in: query, example: 10,
           schema: {type: integer, minimum: 1, maximum: 100000, default: 100}}
      responses:
        "200":
          description: The history, newest first
          content:
            application/json: {schema: {$ref: "#/components/schemas/Revisions"}}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "503": {$ref: "#/components/responses/Error"}

  /runs:
    post:
      operationId: postRun
      summary: Store one run's outcomes
      description: >
        `skipbook report` sends this; docs/protocols.md has the form. The body may be in gzip, and
        holds up to 2 GiB and 5,000,000 tests once unpacked. The answer comes when the run is on the
        disk. A run that is sent again counts once.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          text/tab-separated-values: {schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Receipt", description: "It was stored before, or is too old to keep"}
        "201": {$ref: "#/components/responses/Receipt", description: It is stored}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error", description: Writing is off}
        "413": {$ref: "#/components/responses/Error"}
        "503": {$ref: "#/components/responses/Error"}

  /stale:
    get:
      operationId: getStale
      summary: What the runs of the main branch say of each rule
      parameters:
        - {name: project, in: query, schema: {type: string}, example: miopen,
           description: "Left out, every project in turn; with `evidence`, the runs that name none"}
        - {name: evidence, in: query, schema: {type: integer, enum: [0, 1]}, example: 1,
           description: "Answer with what the verdicts rest on, as `skipbook prune` reads it"}
      responses:
        "200":
          description: The verdicts, or the evidence
          content:
            application/json:
              schema:
                oneOf: [{$ref: "#/components/schemas/Stale"}, {$ref: "#/components/schemas/Evidence"}]
        "304": {description: The answer is still the one that If-None-Match names}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error", description: The project is unknown}
        "503": {$ref: "#/components/responses/Error"}

  /missing:
    get:
      operationId: getMissing
      summary: Which tests each build lacks that others have
      description: A build is an arch. A backend stands for all of its builds.
      parameters:
        - {name: project, in: query, schema: {type: string}, example: miopen,
           description: "Left out, every project in turn"}
        - {name: a, in: query, schema: {type: string}, example: cuda,
           description: "The builds whose tests to expect; left out, all others"}
        - {name: b, in: query, schema: {type: string}, example: gfx90a,
           description: "The builds that should have them too; left out, each in turn"}
      responses:
        "200":
          description: One comparison for each build B
          content:
            application/json: {schema: {$ref: "#/components/schemas/Missing"}}
        "304": {description: The answer is still the one that If-None-Match names}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error", description: The project or a build is unknown}
        "503": {$ref: "#/components/responses/Error"}

  /tests:
    get:
      operationId: getTests
      summary: The tests that uploads have shown; a parameter left out filters nothing
      parameters:
        - {name: project, in: query, schema: {type: string}, example: miopen}
        - {name: backend, in: query, schema: {type: string, enum: [hip, rocm, cuda, cpu]}, example: hip}
        - {name: arch, in: query, schema: {type: string}, example: gfx90a}
      responses:
        "200":
          description: In the form of an upload. Its JSON has `complete`, and `project` and `backend` where there is just one
          content:
            application/gzip: {schema: {type: string}}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error", description: There is no such test}
        "503": {$ref: "#/components/responses/Error"}

  /healthz:
    get:
      operationId: getHealth
      summary: Whether the server is alive
      security: []
      responses:
        "200": {$ref: "#/components/responses/Fine"}

  /readyz:
    get:
      operationId: getReadiness
      summary: Whether the server has rules to serve, even if they are only the last good ones
      security: []
      responses:
        "200": {$ref: "#/components/responses/Fine"}

  /metrics:
    get:
      operationId: getMetrics
      summary: Metrics for Prometheus
      responses:
        "200":
          description: The text format
          content:
            text/plain: {schema: {type: string}}
        "401": {$ref: "#/components/responses/Error"}

  /openapi.yaml:
    get:
      operationId: getOpenapi
      summary: This description
      security: []
      responses:
        "200":
          description: OpenAPI 3.1
          content:
            application/yaml: {schema: {type: string}}
        "304": {description: It is still the one that If-None-Match names}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    basic: {type: http, scheme: basic, description: "Any user, and the token as password; only for reading"}

  responses:
    Fine:
      description: It is
      content:
        text/plain: {schema: {type: string, const: "ok\n"}}
    Receipt:
      description: What became of the run
      content:
        application/json:
          schema:
            type: object
            required: [tests, new, counts]
            additionalProperties: false
            properties:
              tests: {type: integer}
              new: {type: boolean}
              counts: {type: boolean, description: Whether it is evidence}
              why_not: {type: string}
    Error:
      description: What was wrong
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: string, description: For people}
              code: {type: string, description: For programs, enum: [unknown_revision]}

  schemas:
    Revision: {type: string, pattern: "^[0-9a-f]{12}$"}
    Time: {type: string, format: date-time}
    Strings: {type: array, minItems: 1, items: {type: string}}

    Snapshot:
      type: object
      required: [format, revision, query, skips]
      properties:
        format: {type: integer, const: 1, description: The version of this form}
        revision: {$ref: "#/components/schemas/Revision"}
        query: {type: object, additionalProperties: {type: string}, description: What was stated}
        skips: {type: array, items: {$ref: "#/components/schemas/Rule"}}

    Conditions:
      type: object
      properties:
        test: {$ref: "#/components/schemas/Strings"}
        param: {$ref: "#/components/schemas/Strings"}
        arch: {$ref: "#/components/schemas/Strings"}
        dtype: {$ref: "#/components/schemas/Strings"}
        os: {$ref: "#/components/schemas/Strings"}
        labels: {$ref: "#/components/schemas/Strings"}
        rocm: {type: string}
        cuda: {type: string}
        gpus: {type: string}
        memory: {type: string}

    Rule:
      allOf: [{$ref: "#/components/schemas/Conditions"}]
      required: [id, backend, test, action, reason, source]
      properties:
        id: {type: string}
        project: {type: string, description: Absent if the rule is for every project}
        backend: {type: string, enum: [hip, cuda, cpu]}
        unless: {type: array, items: {$ref: "#/components/schemas/Conditions"}}
        dtype_aliases: {type: object, additionalProperties: {type: string}}
        action: {type: string, enum: [unsupported, skip, flaky, xfail]}
        fails_with: {type: string}
        reason: {type: string}
        issue: {type: string}
        owner: {type: string}
        review_by: {type: string, format: date}
        source: {type: string, description: "`file:line`"}

    Revisions:
      type: object
      required: [current, faults, revisions]
      properties:
        current: {$ref: "#/components/schemas/Revision"}
        faults:
          type: array
          items:
            type: object
            required: [kind, message, since]
            properties:
              kind: {type: string, enum: [manifests, database]}
              message: {type: string}
              since: {$ref: "#/components/schemas/Time"}
        revisions:
          type: array
          items:
            type: object
            required: [revision, rules, since, until]
            properties:
              revision: {$ref: "#/components/schemas/Revision"}
              rules: {type: integer}
              since: {$ref: "#/components/schemas/Time"}
              until: {type: [string, "null"], format: date-time}

    Device:
      type: object
      required: [backend]
      properties:
        backend: {type: string, enum: [hip, cuda, cpu]}
        arch: {type: string}
        rocm: {type: string}
        cuda: {type: string}
        os: {type: string, enum: [linux, windows, wsl]}
        gpus: {type: integer}
        memory: {type: integer, description: In bytes}
        labels: {type: array, items: {type: string}}
    Verdict: {type: string, enum: [healed, too_broad, still_needed, flaky, dead, overdue, not_audited]}

    Stale:
      type: object
      required: [revision, rules]
      properties:
        revision: {$ref: "#/components/schemas/Revision"}
        rules:
          type: array
          description: A rule that names no project comes once for each project
          items:
            type: object
            required: [id, project, source, action, reason, issue, verdict, overdue, devices, not_audited]
            properties:
              id: {type: string}
              project: {type: string, description: Whose runs it is judged on}
              source: {type: string}
              action: {type: string}
              reason: {type: string}
              issue: {type: string}
              verdict: {$ref: "#/components/schemas/Verdict"}
              overdue: {type: boolean}
              note: {type: string}
              not_audited: {type: array, items: {type: string}, description: What it covers that no run stands for}
              devices:
                type: array
                items:
                  allOf: [{$ref: "#/components/schemas/Device"}]
                  required: [verdict, text, tests, healed, unproven, not_audited, skips_itself, flaky, failing]
                  properties:
                    verdict: {$ref: "#/components/schemas/Verdict"}
                    text: {type: string, description: For people}
                    tests: {type: integer, description: Those that it hits here; the other counts add up to it}

    Evidence:
      type: object
      required: [kind, format, project, all_binaries, observations]
      properties:
        kind: {const: evidence}
        format: {type: integer, const: 1}
        project: {type: string}
        all_binaries: {type: boolean, description: The project has no other test binary}
        observations:
          type: array
          items:
            type: object
            required: [binary, device, listed, tests]
            properties:
              binary: {type: string}
              device: {$ref: "#/components/schemas/Device"}
              listed: {type: array, items: {type: string}, description: Keys of the rules whose tests are all here}
              tests:
                type: array
                items:
                  type: object
                  required: [name, outcome, passes]
                  properties:
                    name: {type: string}
                    outcome: {type: string, enum: [not_run, passed, skipped, failed]}
                    passes: {type: integer, description: "In a row, up to now"}

    Suites:
      type: array
      items:
        type: object
        required: [suite, count, tests]
        properties:
          suite: {type: string}
          count: {type: integer}
          tests: {type: array, items: {type: string}}

    Missing:
      type: object
      required: [comparisons]
      properties:
        comparisons:
          type: array
          items:
            type: object
            required: [project, a, b, compared]
            properties:
              project: {type: string}
              a: {type: array, items: {type: string}}
              b: {type: string}
              compared: {type: boolean, description: "False, and the rest absent, until each binary of B has had a complete run"}
              binaries_only_in_a: {type: array, items: {type: string}, description: B may have them and not have reported}
              missing: {type: integer}
              unexpected: {type: integer}
              excused: {type: integer, description: "Absent from B, where an `unsupported` rule holds"}
              shared: {type: integer}
              missing_suites: {$ref: "#/components/schemas/Suites"}
              unexpected_suites: {$ref: "#/components/schemas/Suites"}
              excuses: {type: array, items: {type: object}}
