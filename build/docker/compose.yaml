# Confdesk in the place of a project's `nacos` service. This has never been built or run: see docs/addresses.md.
services:
  nacos:
    image: confdesk
    build:
      context: ../..
      dockerfile: build/docker/Dockerfile
    # To load the project's configs, add `--seed /seed.sql` here and the second volume below.
    command: serve --host 0.0.0.0 --trust 172.29.88.0/24 --allow-host nacos
    # Keep 127.0.0.1: what comes through a published port can seem to come from the trusted network.
    ports:
      - '127.0.0.1:8848:8848'
      - '127.0.0.1:9848:9848'
    volumes:
      - confdesk:/data
      # - ./sql/nacos_config.sql:/seed.sql:ro

networks:
  default:
    ipam:
      config:
        # Fixed, so that --trust names this project's containers and no others.
        - subnet: 172.29.88.0/24

volumes:
  confdesk:
