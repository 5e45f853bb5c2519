# Put DISCORD_TOKEN=... in a file named .env in this folder, then run: docker compose up -d --build
name: alehouse

services:
  alehouse:
    build: ..
    container_name: alehouse
    restart: unless-stopped
    stop_grace_period: 20s  # the bot leaves within 10
    environment:
      DISCORD_TOKEN_FILE: /run/secrets/token
    secrets: [token]
    volumes: ["data:/data"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local  # which rotates the log
    # If you add a mem_limit, make it 1g or more, for the largest uploads.

secrets:
  token:
    environment: DISCORD_TOKEN  # it reaches the container as a file, so no `docker inspect` shows it

volumes:
  data:
    name: alehouse  # the same as `docker run -v alehouse:/data` uses
