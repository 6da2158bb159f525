# Laid over docker-compose.yml: for a proxy or a tunnel of your own, on the same machine.
# To use it, put these two lines in `.env`:
#
#   COMPOSE_FILE=docker-compose.yml:deploy/compose.proxy.yml
#   TAKKART_PUBLIC_URL=https://cards.example.org

services:
  app:
    ports: !override
      - "127.0.0.1:${PORT:-8000}:8000"
    environment:
      # The proxy's requests come from Docker's gateway, wherever Docker puts its network.
      # That is safe only because no other machine can reach the port.
      TAKKART_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,${TAKKART_TRUSTED_PROXIES:-}
