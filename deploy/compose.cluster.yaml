# Four Skywave processes on PostgreSQL and an S3-compatible store, behind Caddy.
# Its settings go in deploy/.env: see docs/deployment.md.
name: skywave-cluster

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-settings: &settings
  SITE_URL: ${SITE_URL:?Set SITE_URL to the public address}
  DATABASE_URL: postgres://skywave:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to letters and digits}@database/skywave
  S3_URL: http://store:8333/skywave
  S3_ACCESS_KEY: skywave
  S3_SECRET_KEY: ${S3_SECRET_KEY:?Set S3_SECRET_KEY to letters and digits}
  SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY to 32 or more random characters}
  # Only Caddy and the other containers can reach the site's port.
  TRUSTED_PROXIES: uniquelocal

x-skywave: &skywave
  <<: *service
  build: ..
  env_file:
    - path: .env
      required: false
  environment: *settings
  depends_on:
    database:
      condition: service_healthy
    store:
      condition: service_started
  volumes:
    - data:/var/lib/skywave
    - backups:/var/backups/skywave
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

services:
  site-1: &site
    <<: *skywave
    command: [serve, --role, 'web,api']

  site-2: *site

  live:
    <<: *skywave
    command: [serve, --role, 'api,live']
    ports: ['8000:8000']

  worker:
    <<: *skywave
    command: [serve, --role, worker]
    environment:
      <<: *settings
      MONITOR_PORT: 4322

  proxy:
    <<: *service
    image: caddy:2
    environment:
      SITE_URL: ${SITE_URL}
      SKYWAVE_UPSTREAMS: site-1:4321 site-2:4321
    ports: ['80:80', '443:443', '443:443/udp']
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  database:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: skywave
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # Over TCP, since the server that sets a new database up answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skywave]
      interval: 5s
      retries: 24
    volumes:
      - database:/var/lib/postgresql/data

  # It makes the bucket at the first write.
  store:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    command:
      - server
      - -dir=/data
      - -s3
      - -volume.max=0
      - -master.volumeSizeLimitMB=1024
      - -master.telemetry=false
    environment:
      AWS_ACCESS_KEY_ID: skywave
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY}
      WEED_MASTER_VOLUME_GROWTH_COPY_1: 1
    volumes:
      - media:/data

volumes:
  data:
  backups:
  database:
  media:
  certificates:
