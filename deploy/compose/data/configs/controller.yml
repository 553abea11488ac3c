# yaml-language-server: $schema=schemas/controller.json
# The settings for compose.yaml. Changes here need a restart.

server:
  host: minecraft

rcon:
  port: 25575

backups:
  directory: ../backups

# Every address of the container. compose.yaml publishes the port only on the host's loopback address.
health:
  host: 0.0.0.0
  port: 8080
