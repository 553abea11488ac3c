# A Minecraft server and Dropwright, connected over RCON. docs/guide/hosting.md has the steps.
services:
  minecraft:
    image: itzg/minecraft-server
    restart: unless-stopped
    stop_grace_period: 1m
    environment:
      EULA: ${EULA:?Read https://aka.ms/MinecraftEULA. If you accept it, set EULA=true in .env.}
      VERSION: ${MINECRAFT_VERSION:?Set MINECRAFT_VERSION in .env, such as 1.21.11.}
      RCON_PASSWORD: &rcon-password ${RCON_PASSWORD:?Set RCON_PASSWORD in .env to a long random password.}
      BROADCAST_RCON_TO_OPS: 'false'
      DATAPACKS: /datapacks/dropwright.zip
    # RCON is not encrypted, so its port is not published.
    ports:
      - '25565:25565'
    volumes:
      - minecraft:/data
      - type: bind
        source: ./data/datapacks
        target: /datapacks
        read_only: true
        bind:
          create_host_path: false

  dropwright:
    # Build it in a clone: docker build --tag dropwright .
    image: dropwright
    pull_policy: never
    restart: unless-stopped
    init: true
    # The owner of ./data.
    user: ${DROPWRIGHT_USER:-1000:1000}
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    environment:
      DROPWRIGHT_RCON_PASSWORD: *rcon-password
    ports:
      - '127.0.0.1:8080:8080'
    volumes:
      - ./data:/data

volumes:
  minecraft:
