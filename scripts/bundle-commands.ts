// Module loading dominates the run time of `validate` and `odds`, and importing zod loads all of its locales. After tsc,
// this script replaces each of those commands in dist/ with a bundle that includes only the parts of zod that it uses.
import { readFileSync } from 'node:fs'
import { build } from 'esbuild'

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))

await build({
  entryPoints: ['src/cli/validate.ts', 'src/cli/odds.ts'],
  outdir: 'dist/cli',
  bundle: true,
  platform: 'node',
  format: 'esm',
  external: Object.keys(dependencies).filter((name) => name !== 'zod'),
  banner: {
    js: `/* Includes zod, under this licence:\n\n${readFileSync('node_modules/zod/LICENSE', 'utf8')}*/`,
  },
  plugins: [
    {
      // main.ts tests `instanceof DropwrightError`, so the bundles must not have their own copy of that class.
      name: 'external-error-class',
      setup: (bundler) =>
        bundler.onResolve({ filter: /\/common\/error\.ts$/ }, () => ({ path: '../common/error.js', external: true })),
    },
  ],
})
