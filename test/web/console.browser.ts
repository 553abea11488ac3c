// Drives `dropwright demo --web` in Chromium. With SCREENSHOT_DIRECTORY set, it also saves a picture of every page.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'

const PAGE_PATHS = ['', 'players', 'players/Alex', 'events/1', 'deliveries', 'rewards', 'config', 'odds']
const { CHROMIUM_PATH, SCREENSHOT_DIRECTORY } = process.env

async function startDemo() {
  const args = ['dist/cli/main.js', 'demo', '--web', '0', '--seed', '1', '--json']
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  for await (const line of createInterface(child.stdout)) return { child, ...JSON.parse(line) }
  throw new Error('The demo exited before it printed its URL.')
}

async function inspectPage(page, name: string) {
  // Lazy pictures below the fold would otherwise never load.
  await page.evaluate(() =>
    Promise.all([...document.images].map((image) => Object.assign(image, { loading: 'eager' }).decode())),
  )
  for (const width of [390, 1100]) {
    await page.setViewportSize({ width, height: 760 })
    expect(await page.evaluate('document.documentElement.scrollWidth'), name).toBeLessThanOrEqual(width)
    if (SCREENSHOT_DIRECTORY)
      await page.screenshot({ path: join(SCREENSHOT_DIRECTORY, `${name}-${width}.png`), fullPage: true })
  }
}

/** Presses Tab until `locator` has the focus, and then Enter. */
async function activateByKeyboard(page, locator) {
  for (let pressCount = 0; !(await locator.evaluate((element) => element.matches(':focus'))); pressCount++) {
    expect(pressCount, 'Tab presses').toBeLessThan(60)
    await page.keyboard.press('Tab')
  }
  await page.keyboard.press('Enter')
}

test('an operator uses every page of the demo, by keyboard and at both widths', async () => {
  const executablePath = CHROMIUM_PATH ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim()
  const [{ child, url, secret }, browser] = await Promise.all([startDemo(), chromium.launch({ executablePath })])
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const problems: string[] = []
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()))
  page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()))
  const activate = (role, name) => activateByKeyboard(page, page.getByRole(role, { name }).first())
  const waitForText = (text) => page.getByText(text).first().waitFor()

  await page.goto(url)
  await inspectPage(page, 'sign-in')
  await page.getByLabel('Secret').fill(secret)
  await page.keyboard.press('Enter')
  const eventCount = page.locator('dt:text-is("Events") + dd')
  await eventCount.filter({ hasNotText: (await eventCount.textContent())! }).waitFor()

  for (const path of PAGE_PATHS) {
    expect((await page.goto(url + path))!.status()).toBe(200)
    if (path === 'odds') await page.frameLocator('iframe').getByRole('heading', { name: 'odds report' }).waitFor()
    // Pausing the updates keeps the feed's pictures in the document while they load.
    if (path === '') await page.getByLabel('Update automatically').uncheck()
    await inspectPage(page, path.replace('/', '-') || 'status')
  }

  await activate('link', 'Players')
  await page.getByLabel('Name or UUID').fill('ka')
  await page.keyboard.press('Enter')
  await page.waitForURL(/q=ka/)
  await activate('link', 'Kai')
  await waitForText('The player is offline.')
  await activate('link', 'Give or revoke a reward')
  await page.getByLabel('Id (none').fill('no_such_tier')
  await activate('button', 'Give')
  await waitForText('There is no lucky tier')
  await inspectPage(page, 'error')
  await page.getByLabel('Kind').selectOption('coins')
  await activate('button', 'Give')
  await waitForText('Kai is owed 1 coin')
  await activateByKeyboard(page, page.locator('summary').first())
  await activate('button', 'Revoke event')
  await waitForText('Took back 1 coin')

  await activate('link', 'Deliveries')
  await activate('button', 'Write off all')
  await waitForText('written off.')
  await activate('link', 'Config')
  await activate('button', 'Accept and reload')
  await waitForText('Reloaded the config.')
  await inspectPage(page, 'empty')
  await activate('link', 'Status')
  await waitForText('Latest finds')
  expect(problems).toEqual([])

  child.kill('SIGINT')
  expect(await once(child, 'exit')).toEqual([0, null])
  await waitForText('The controller does not answer')
})
