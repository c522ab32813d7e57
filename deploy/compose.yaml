# DOMAIN=play.example.org docker compose --file deploy/compose.yaml up --detach
name: broadside

services:
  broadside:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      BROADSIDE_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name of the site}
      # Caddy, on the network below. No port of this service is published, so nobody else is there.
      BROADSIDE_TRUSTED_PROXY: 172.30.65.0/24
    volumes:
      - rooms:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: broadside:7465
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.65.0/24

volumes:
  rooms:
  certificates:
