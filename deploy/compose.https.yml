# Laid over docker-compose.yml: Caddy with automatic HTTPS, in front of several replicas.
# To use it, put these two lines in `.env`:
#
#   COMPOSE_FILE=docker-compose.yml:deploy/compose.https.yml
#   DOMAIN=cards.example.org
#
# DOMAIN is the bare name, with no https:// before it.

services:
  app:
    ports: !reset []
    deploy:
      replicas: ${REPLICAS:-2}
    environment:
      TAKKART_PUBLIC_URL: https://${DOMAIN:?put your domain in .env}
      # Wherever Docker puts its network. Only Caddy can reach the app, and it replaces the header.
      TAKKART_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

  caddy:
    image: docker.io/library/caddy:2-alpine
    restart: unless-stopped
    logging:
      driver: local
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    environment:
      DOMAIN: ${DOMAIN}
      APP_HOST: app
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      app:
        condition: service_healthy

volumes:
  certificates:
