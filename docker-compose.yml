# `docker compose up` needs no edits. docs/operations.md explains settings, scaling and backups.

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: '5' }

x-app: &app
  <<: *service
  # The server builds it for every app. It is in no registry.
  image: ${COMPOSE_PROJECT_NAME:-mannerly}-app
  pull_policy: never
  init: true
  # The .env that `mannerly init` writes names itself here, so every setting and secret in it reaches the apps.
  env_file: ${MANNERLY_ENV_FILE:-examples/settings.env}
  environment:
    DATABASE_URL: postgres://mannerly:${POSTGRES_PASSWORD:-mannerly}@postgres:5432/mannerly
    REDIS_URL: redis://redis:6379
    MANNERLY_CONTACT: ${MANNERLY_CONTACT:-}
    MANNERLY_ADMIN_TOKEN: ${MANNERLY_ADMIN_TOKEN:-}
    MANNERLY_PUBLIC_URL: ${MANNERLY_PUBLIC_URL:-}
    MANNERLY_ALLOW_NETWORKS: ${MANNERLY_ALLOW_NETWORKS:-}
    MANNERLY_SOURCES_FILE: /project/sources.yaml
    MANNERLY_DATA_DIR: /data
    NODE_ENV: production
    HOST: 0.0.0.0
    PORT: '3000'
  networks: [default, storage]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  stop_grace_period: 15s
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

services:
  postgres:
    <<: *service
    image: postgres:17
    # Each app holds at most 5 connections, so this is room for over fifty of them.
    command: ['postgres', '-c', 'max_connections=300', '-c', 'shared_buffers=256MB']
    environment:
      POSTGRES_USER: mannerly
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-mannerly}
    shm_size: 256mb
    volumes: ['postgres:/var/lib/postgresql/data']
    networks: [storage]
    healthcheck:
      # Over TCP, because the first start runs a temporary server that answers only on the socket.
      test: ['CMD', 'pg_isready', '--host=127.0.0.1', '--username=mannerly']
      interval: 3s
      timeout: 3s
      retries: 40

  redis:
    <<: *service
    image: redis:7
    command: ['redis-server', '--maxmemory-policy', 'noeviction']
    volumes: ['redis:/data']
    networks: [storage]
    healthcheck:
      test: ['CMD', 'redis-cli', 'ping']
      interval: 3s
      timeout: 3s
      retries: 40

  server:
    <<: *app
    build: .
    command: ['run', 'server']
    ports: ['${MANNERLY_BIND:-127.0.0.1}:${PORT:-3000}:3000']
    healthcheck:
      test:
        - CMD
        - node
        - --eval
        - "fetch('http://127.0.0.1:3000/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"
      interval: 15s
      timeout: 5s
      start_period: 30s

  scheduler:
    <<: *app
    command: ['run', 'scheduler']
    # It applies sources.yaml from this folder when it starts, if there is one.
    volumes: ['.:/project:ro', 'data:/data']

  product-worker:
    <<: *app
    command: ['run', 'product-worker']

  notice-worker:
    <<: *app
    command: ['run', 'notice-worker']

  gtfs-worker:
    <<: *app
    command: ['run', 'gtfs-worker']

  push-worker:
    <<: *app
    command: ['run', 'push-worker']

networks:
  # Postgres and Redis are on this network alone. It has no route to or from other machines, and no published port.
  storage:
    internal: true

volumes:
  postgres:
  redis:
  data:
