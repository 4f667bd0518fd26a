# Start it with ./up, which makes the passwords in .env. See docs/team.md.
name: litgrove

x-litgrove: &litgrove
  build: {context: .., dockerfile: docker/Dockerfile}
  init: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging: &logging {driver: local}  # It rotates, unlike the default.
  volumes: [library:/library]
  environment: &engine
    LITGROVE_ENGINE_URL: http://elasticsearch:9200
    LITGROVE_ENGINE_USERNAME: litgrove
    LITGROVE_PASSWORD: ${LITGROVE_PASSWORD:?Run ./up first}
    LITGROVE_MAIL_PASSWORD: ${LITGROVE_MAIL_PASSWORD:-}
    NCBI_API_KEY: ${NCBI_API_KEY:-}

services:
  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:${ELASTIC_VERSION:-9.5.1}
    restart: unless-stopped
    logging: *logging
    ports: ["127.0.0.1:${ELASTICSEARCH_PORT:-9200}:9200"]
    volumes: [elasticsearch:/usr/share/elasticsearch/data]
    environment:
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?Run ./up first}
      ES_JAVA_OPTS: -Xms${HEAP:-2g} -Xmx${HEAP:-2g}
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      # The usual percentages would refuse writes on a large disk with tens of gigabytes free.
      cluster.routing.allocation.disk.watermark.low: 2gb
      cluster.routing.allocation.disk.watermark.high: 1500mb
      cluster.routing.allocation.disk.watermark.flood_stage: 1gb
    healthcheck:
      # The login goes through standard input, since the host's other users can read command lines.
      test: echo "user = elastic:$$ELASTIC_PASSWORD" | curl --config - --noproxy '*' -sf http://127.0.0.1:9200
      interval: 10s
      timeout: 10s
      start_period: 5m

  setup:
    <<: *litgrove
    depends_on:
      elasticsearch: {condition: service_healthy}
    entrypoint: [sh, -c, python /opt/litgrove/accounts.py && litgrove init .]
    command: []
    healthcheck: {disable: true}
    environment:
      <<: *engine
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?Run ./up first}
      KIBANA_PASSWORD: ${KIBANA_PASSWORD:?Run ./up first}
      READER_PASSWORD: ${READER_PASSWORD:?Run ./up first}

  kibana:
    image: docker.elastic.co/kibana/kibana:${ELASTIC_VERSION:-9.5.1}
    restart: unless-stopped
    logging: *logging
    depends_on: &after_setup
      setup: {condition: service_completed_successfully}
    ports: ["127.0.0.1:${KIBANA_PORT:-5601}:5601"]
    volumes: [kibana:/usr/share/kibana/data]
    environment:
      ELASTICSEARCH_HOSTS: http://elasticsearch:9200
      ELASTICSEARCH_USERNAME: kibana_system
      ELASTICSEARCH_PASSWORD: ${KIBANA_PASSWORD:?Run ./up first}
      XPACK_ENCRYPTEDSAVEDOBJECTS_ENCRYPTIONKEY: ${KIBANA_KEY:?Run ./up first}
      XPACK_SECURITY_ENCRYPTIONKEY: ${KIBANA_KEY:?Run ./up first}
      TELEMETRY_OPTIN: "false"
    healthcheck:
      # Once it is ready, it redirects to its sign-in page.
      test: curl --noproxy '*' --silent --head http://127.0.0.1:5601 | grep -q '^HTTP/1.1 302'
      interval: 10s
      timeout: 10s
      start_period: 10m

  site:
    <<: *litgrove
    restart: unless-stopped
    depends_on: *after_setup
    ports: ["127.0.0.1:${SITE_PORT:-8000}:8000"]
    environment:
      <<: *engine
      LITGROVE_SCHEDULE_ENABLED: "false"

  scheduler:
    <<: *litgrove
    restart: unless-stopped
    depends_on: *after_setup
    command: [schedule]
    healthcheck:
      test: [CMD, litgrove, status]
      interval: 30s
      timeout: 30s
      start_period: 5m

  # Run once by ./up. The profile keeps it out of `up --wait`, which takes a finished container for a failure.
  dashboard:
    <<: *litgrove
    profiles: [dashboard]
    command: [kibana, http://kibana:5601, --username, elastic]
    healthcheck: {disable: true}
    environment:
      <<: *engine
      LITGROVE_KIBANA_PASSWORD: ${ELASTIC_PASSWORD:?Run ./up first}

volumes:
  elasticsearch:
  kibana:
  library:
