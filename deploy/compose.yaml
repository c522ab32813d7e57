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
      # Caddy comes through the gateway of the network below.
      BROADSIDE_TRUSTED_PROXY: 172.30.65.1
    ports:
      - 127.0.0.1:7465:7465
    volumes:
      - rooms:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    # Through a published port, Docker would show all who come by IPv6 as one address.
    network_mode: host
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.65.0/24
          gateway: 172.30.65.1

volumes:
  rooms:
  certificates:
