#!/bin/sh
# Checks the data pack with mecha and vanilla-mcdoc. Requires Python 3.15. Arguments are passed to vitest.
# The Python packages are installed in a cache directory outside the repository.
set -eu
cd "$(dirname "$0")/.."

checksum=$(cat .python-version test/mecha/*requirements.txt | cksum | cut -d ' ' -f 1)
export MECHA_ENVIRONMENT="${XDG_CACHE_HOME:-$HOME/.cache}/dropwright/mecha-$checksum"
pip_install() { "$MECHA_ENVIRONMENT/bin/pip" install --quiet --disable-pip-version-check "$@"; }

if [ ! -f "$MECHA_ENVIRONMENT/installed" ]; then
  "python$(cat .python-version)" -m venv --clear "$MECHA_ENVIRONMENT"
  pip_install --requirement test/mecha/requirements.txt
  # vanilla-mcdoc has one release per Minecraft version, so each is installed in its own directory.
  while read -r requirement; do
    pip_install --no-deps --target "$MECHA_ENVIRONMENT/$requirement" "$requirement"
  done <test/mecha/schema-requirements.txt
  touch "$MECHA_ENVIRONMENT/installed"
fi

npx vitest run --config test/mecha/vitest.config.ts "$@"
