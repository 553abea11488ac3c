#!/bin/sh
# Packages the Minestom harness as a server jar, and runs the controller against it. Needs JDK 25 and Maven.
set -eu
cd "$(dirname "$0")/.."
harness=test/interop/harness
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

mvn --batch-mode --quiet --file "$harness/pom.xml" dependency:copy-dependencies \
  -DoutputDirectory="$build/lib" -DmarkersDirectory="$build/markers"
javac --release 25 -nowarn -proc:none -classpath "$build/lib/*" -d "$build/classes" "$harness"/*.java
# In a manifest, a line that starts with a space continues the previous one.
(cd "$build" && printf 'Class-Path: \n' && printf '  %s\n' lib/*.jar) >"$build/manifest"
jar --create --file "$build/minestom-harness.jar" --main-class Harness --manifest "$build/manifest" \
  -C "$build/classes" .
HARNESS_JAR=$build/minestom-harness.jar npx vitest run --config test/interop/vitest.config.ts
