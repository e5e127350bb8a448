# A cluster to try on one machine: Kafka, two nodes and a simulated shop. docs/kafka.md says how to start it.
name: tallyboard

x-node: &node
  build: .
  command: [serve, --host, 0.0.0.0, --kafka, "kafka:9092"]
  restart: unless-stopped
  # A node that is cut short has to restore its partitions from Kafka.
  stop_grace_period: 30s
  depends_on:
    kafka: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/q/health/ready"]
    interval: 5s
    timeout: 3s
    start_period: 2m

x-shared-settings: &shared-settings
  TALLYBOARD_VIEW_TOKEN: ${TALLYBOARD_VIEW_TOKEN:?set it in .env, as docs/kafka.md shows}
  TALLYBOARD_INGEST_TOKEN: ${TALLYBOARD_INGEST_TOKEN:?set it in .env, as docs/kafka.md shows}
  TALLYBOARD_ADMIN_TOKEN: ${TALLYBOARD_ADMIN_TOKEN:?set it in .env, as docs/kafka.md shows}
  TALLYBOARD_ZONE: ${TALLYBOARD_ZONE:-UTC}
  TALLYBOARD_CURRENCY: ${TALLYBOARD_CURRENCY:-USD}

services:
  # It has no passwords, so it publishes no port: only the services below can reach it.
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:9092"]
      interval: 15s
      timeout: 10s
      start_period: 1m

  node-1:
    <<: *node
    environment:
      <<: *shared-settings
      TALLYBOARD_NODE_URL: http://node-1:8080
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - node-1:/data

  node-2:
    <<: *node
    environment:
      <<: *shared-settings
      TALLYBOARD_NODE_URL: http://node-2:8080
    ports:
      - 127.0.0.1:8081:8080
    volumes:
      - node-2:/data

  load:
    build: .
    command: [load, --url, "http://node-1:8080", --rate, "200", --duration, 1h]
    environment:
      TALLYBOARD_TOKEN: ${TALLYBOARD_ADMIN_TOKEN:?set it in .env, as docs/kafka.md shows}
    healthcheck:
      disable: true
    depends_on:
      node-1: {condition: service_healthy}
      node-2: {condition: service_healthy}

volumes:
  kafka:
  node-1:
  node-2:
