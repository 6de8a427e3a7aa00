# Copy deploy/compose.env to .env, fill it in, and run `docker compose up -d`. See docs/operating.md.
name: seapost

x-seapost: &seapost
  build: .
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    SEAPOST_DATABASE_URL: postgresql://seapost:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/seapost
    SEAPOST_BROKER_URL: redis://redis:6379/0
    SEAPOST_URL: ${SEAPOST_URL:?Set SEAPOST_URL in .env}
    # A proxy on the host reaches a published port from the network's gateway.
    SEAPOST_TRUSTED_PROXIES: ${SEAPOST_TRUSTED_PROXIES:-172.28.57.1}
  volumes: ["home:/data"] # shared, so that all parts have one secret key
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  healthcheck: { disable: true } # the image's check needs the web server
  logging: { driver: local } # it rotates

services:
  web:
    <<: *seapost
    command: [web, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      start_period: 60s

  worker:
    <<: *seapost
    command: [worker]
    deploy: { replicas: 2 }

  scheduler:
    <<: *seapost
    command: [scheduler]

  receiver:
    <<: *seapost
    command: [receiver, --host, 0.0.0.0]
    ports: ["${RECEIVER_PORT:-127.0.0.1:8025}:8025"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: seapost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    command: [postgres, -c, max_connections=200]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that first sets up the database listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, seapost]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that cannot be lost

volumes:
  home:
  database:

networks:
  default:
    ipam:
      config: [{ subnet: 172.28.57.0/24, gateway: 172.28.57.1 }]
