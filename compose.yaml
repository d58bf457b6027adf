# Guildhall with PostgreSQL and a virus scanner. Put POSTGRES_PASSWORD (letters and digits) in a file named .env,
# with any other setting, and run `docker compose up`. The first start prints the API key and a sign-in link.
services:
  guildhall:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:${PORT:-4000}:${PORT:-4000}
    env_file: .env
    environment:
      PORT: ${PORT:-4000}
      DATABASE_URL: postgres://guildhall:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/guildhall
      CLAMD_ADDRESS: clamd:3310
    volumes:
      - files:/data
    depends_on:
      postgres:
        condition: service_healthy
      clamd:
        condition: service_started

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: guildhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is closed while the image sets a new database up.
      test: pg_isready -h 127.0.0.1 -U guildhall
      interval: 2s
      retries: 30

  clamd:
    # The image without `-debian` is for amd64 only.
    image: clamav/clamav-debian:stable
    restart: unless-stopped
    environment:
      # Without this, a file too large to scan is passed as clean.
      CLAMD_CONF_AlertExceedsMax: 'yes'
    volumes:
      - signatures:/var/lib/clamav
    healthcheck:
      # The first start downloads the signatures. Guildhall does not wait: uploads stay pending until then.
      test: clamdcheck.sh
      start_period: 6m

volumes:
  files:
  database:
  signatures:
