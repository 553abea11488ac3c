# yaml-language-server: $schema=schemas/controller.json
# How Dropwright reaches your server. This file holds no secrets. Changes here need a restart.

server:
  host: localhost
  port: 25565
  # level-name in server.properties. World lists use it to tell which world is which.
  level-name: world
  # The release is found by asking the server. Behind ViaVersion, name both:
  # protocol: 1.21.11   # what the bot speaks
  # minecraft: 1.21.4   # what the server runs, which decides the command syntax
  # The longest command that the server takes, if you know better than Dropwright does:
  # command-limit: 32767
  # A lower command rate, if a packet limiter kicks the bot:
  # commands-per-second: 150

# The bot's account. Make it an operator: /op Dropwright
account:
  username: Dropwright
  # offline, or microsoft for a server with online-mode=true. Microsoft sign-in shows a code to enter once.
  auth: offline
  # For a login plugin such as AuthMe. Register the account first. The password comes from the environment.
  # login:
  #   command: login <password>
  #   password-variable: DROPWRIGHT_LOGIN_PASSWORD

# With the data pack installed, RCON can stand in for the bot, so that no account is needed.
# The password comes from the environment.
# rcon:
#   port: 25575
#   password-variable: DROPWRIGHT_RCON_PASSWORD
#   allow-public-address: false   # RCON is not encrypted

# datapack  sees every player in every dimension. `dropwright datapack` writes the pack.
# witness   needs nothing installed, but sees only what is near the bot.
# auto      uses the pack when the server has it.
observer: auto

# With the data pack, lucky drops and booster packs arrive as items, which players open by right-click.
# With false, or without the pack, they stay in the /trigger dropwright menu.
items-in-hand: true

# Where the witness watches from: a player, or a place while that player is offline.
# With neither, it stays where it joined.
# witness:
#   place: { dimension: overworld, x: 0, y: 80, z: 0 }
#   follow: Alex

# Every roll and delivery is recorded here. The path is relative to this directory. Back it up with the world.
ledger: .dropwright/ledger.db

# What happens to the cards and prizes that a server crash takes from a player. They may still exist in a chest.
# ask        They become uncertain, and you decide with `dropwright ledger settle --crash ID`.
# redeliver  They are delivered again at once, which can duplicate them.
after-crash: ask

# Backs up the ledger on a schedule, and keeps the newest backups. Prefer a directory on another disk.
# backups:
#   directory: .dropwright/backups
#   interval-hours: 24
#   keep: 7

# Serves /healthz, and /metrics for Prometheus.
# health:
#   host: 127.0.0.1
#   port: 8080

# Serves the web console at http://127.0.0.1:8765/. Sign in with the text in .dropwright/web-secret, which the first
# start creates. The console speaks plain HTTP, so reach it from elsewhere through SSH or an HTTPS proxy.
# web:
#   host: 127.0.0.1
#   port: 8765
#   allowed-hosts: [console.example.org]
