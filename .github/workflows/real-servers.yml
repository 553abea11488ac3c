# Runs the end-to-end cases on each server and release. Each job's summary has its row for docs/internals/evidence.md.
# A run needs your acceptance of the Minecraft EULA (https://aka.ms/MinecraftEULA): tick the box when you start
# one by hand, or set the repository variable ACCEPT_MINECRAFT_EULA to true for the weekly run.
name: Real servers

on:
  workflow_dispatch:
    inputs:
      accept-eula:
        description: I accept the Minecraft EULA
        type: boolean
        default: false
  schedule:
    - cron: '17 4 * * 1'

permissions:
  contents: read

jobs:
  test:
    if: inputs.accept-eula || vars.ACCEPT_MINECRAFT_EULA == 'true'
    name: ${{ matrix.server }} ${{ matrix.minecraft }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        server: [vanilla, paper, fabric]
        # One release for each change of syntax, up to the newest protocol that the bots speak.
        minecraft: ['1.21.1', '1.21.4', '1.21.11', '26.1.2']
        # The bots join later releases through ViaVersion and ViaBackwards.
        include:
          - { server: paper, minecraft: '26.2', via-version: true }
          - { server: paper, minecraft: '26.3', via-version: true }
          - { server: paper, minecraft: '26.4', via-version: true }
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          # The Java version that each release was built for.
          java-version: ${{ startsWith(matrix.minecraft, '1.') && 21 || 25 }}
      - run: npm ci
      - if: matrix.via-version
        run: |
          for plugin in ViaVersion ViaBackwards; do
            gh release download --repo "ViaVersion/$plugin" --pattern "$plugin-*.jar" --output "$plugin.jar"
          done
        env:
          GH_TOKEN: ${{ github.token }}
      # On Paper, cards exceed the command limit, so they need the data pack and the witness is left out.
      - run: >-
          npm run test:real -- --accept-eula --download ${{ matrix.server }} --minecraft ${{ matrix.minecraft }}
          ${{ matrix.via-version && '--plugin ViaVersion.jar --plugin ViaBackwards.jar' || '' }}
          --observer datapack rcon ${{ matrix.server != 'paper' && 'witness' || '' }}
        env:
          DROPWRIGHT_DOWNLOAD_CONTACT: ${{ github.server_url }}/${{ github.repository }}
