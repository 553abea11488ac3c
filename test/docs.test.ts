import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { expect, test } from 'vitest'

const PROJECT_DIRECTORY = join(import.meta.dirname, '..')
const MARKDOWN_FILES = globSync(['*.md', '{docs,test}/**/*.md'], { cwd: PROJECT_DIRECTORY })

/** Returns the Markdown in `file` without its fenced code blocks, which contain neither headings nor links. */
function readProse(file: string): string {
  return readFileSync(file, 'utf8').replaceAll(/^ *```[^]*?^ *```/gm, '')
}

/** Returns the anchor that GitHub generates for each heading in `file`. */
function listAnchors(file: string): string[] {
  return (readProse(file).match(/(?<=^#+ ).+/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  )
}

/** Returns the target of each inline link and image in `file` that has no URL scheme. */
function listRelativeLinks(file: string): string[] {
  return (readProse(file).match(/(?<=\]\()[^)]+/g) ?? []).filter((link) => !URL.canParse(link))
}

function isLinkValid(file: string, link: string): boolean {
  const [path, anchor] = link.split('#')
  const target = path ? resolve(dirname(file), path) : file
  return existsSync(target) && (anchor === undefined || listAnchors(target).includes(anchor))
}

test.for(MARKDOWN_FILES)('every relative link and anchor in %s resolves', (name) => {
  const file = join(PROJECT_DIRECTORY, name)
  expect(listRelativeLinks(file).filter((link) => !isLinkValid(file, link))).toEqual([])
})

test('the README links to every page in docs', () => {
  const links = listRelativeLinks(join(PROJECT_DIRECTORY, 'README.md'))
  const pages = MARKDOWN_FILES.filter((name) => name.startsWith('docs/'))
  expect(pages).not.toEqual([])
  expect(pages.filter((page) => !links.includes(page))).toEqual([])
})
