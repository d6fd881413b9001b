# One container, with SQLite and media in a volume. Settings go in a .env file beside this one.
name: skywave

services:
  skywave:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    # A .env file that was written for "npm start" must not move these.
    environment:
      HOST: 0.0.0.0
      PORT: 4321
      LIVE_HOST: 0.0.0.0
      LIVE_PORT: 8000
      DATA_DIR: /var/lib/skywave/data
    ports:
      # For a proxy on this machine. Without the address, anyone could reach it past the proxy.
      - 127.0.0.1:4321:4321
      # For encoders.
      - 8000:8000
    volumes:
      - data:/var/lib/skywave
      - backups:/var/backups/skywave
    # Skywave gives itself 20 seconds to stop.
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    # It logs every request, and Docker's default driver never trims a log.
    logging:
      driver: local

volumes:
  data:
  backups:
