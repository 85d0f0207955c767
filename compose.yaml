# The console on PostgreSQL. Set POSTGRES_PASSWORD (letters and digits), run `docker compose up`, and open the link
# that the console prints.
services:
  console:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports: ["127.0.0.1:3000:3000"]
    environment:
      DATABASE_URL: postgres://corpusgate:${POSTGRES_PASSWORD:?set it to letters and digits}@database/corpusgate
      CORPUSGATE_URL: ${CORPUSGATE_URL:-http://localhost:3000}
      # Without it, the key of dropped exports is made in the volume `keys`.
      CORPUSGATE_EXPORT_KEY: ${CORPUSGATE_EXPORT_KEY:-}
    volumes: ["data:/data", "keys:/home/node/.config/corpusgate"]
    depends_on:
      database: { condition: service_healthy }
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: corpusgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # While it sets itself up, the image runs a server that listens on its socket only.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "corpusgate"]
      interval: 5s
volumes:
  data:
  keys:
  database:
