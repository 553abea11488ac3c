#!/bin/sh
# Installs Dropwright as a user would, from a tarball and from a git URL (the last commit), and uses it.
# Run it after `npm ci`. Usage: scripts/check-package.sh [tarball] [git]
set -eu

project_directory=$(cd "$(dirname "$0")/.." && pwd)
temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT
cd "$project_directory"

export npm_config_loglevel=error

check_install() (
  echo "== Installing from $2"
  mkdir "$temp_directory/$1"
  cd "$temp_directory/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --no-audit --no-fund "$2"

  npx --no dropwright init configs
  npx --no dropwright demo
  npx --no dropwright playtest configs/playtests/bosses-and-silk-touch.yml

  echo "== Compiling the documented examples"
  awk '/^```$/ { file = "" } file { print > file } /^```ts$/ { file = "example-" ++count ".ts" }' \
    node_modules/dropwright/docs/reference/library.md
  ln -s "$project_directory/node_modules/vitest" node_modules/vitest
  tsc="$project_directory/node_modules/.bin/tsc --noEmit --strict --noUncheckedIndexedAccess --module nodenext --types node"
  $tsc --skipLibCheck example-*.ts
  # The declarations of mineflayer's dependencies do not compile. Ours must, and must not pull those in.
  echo "export * from 'dropwright'" >all-exports.ts
  $tsc all-exports.ts $(grep -l "from 'dropwright/engine'" example-*.ts)
)

for source in ${*:-tarball git}; do
  case $source in
    tarball) check_install tarball "$temp_directory/$(npm pack --silent --pack-destination "$temp_directory" | tail -n 1)" ;;
    git) check_install git "git+file://$project_directory" ;;
    *) echo "Usage: $0 [tarball] [git]" >&2 && exit 2 ;;
  esac
done
