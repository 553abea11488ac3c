/** Polls the status. It is the console's only script, and every page works without it. */
export const SCRIPT = `
const POLL_INTERVAL_MS = 2000
const region = document.getElementById('live')
const toggle = document.getElementById('live-toggle')
const errorNotice = document.getElementById('live-error')
let shownMarkup

async function updateRegion() {
  const response = await fetch('/live', { signal: AbortSignal.timeout(5 * POLL_INTERVAL_MS) })
  if (response.redirected) return location.assign(response.url)
  if (!response.ok) throw new Error('GET /live returned ' + response.status)
  const markup = await response.text()
  // Replacing the element that has the focus would reset a keyboard user's position.
  if (markup !== shownMarkup && !region.contains(document.activeElement)) region.innerHTML = shownMarkup = markup
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS))
  if (toggle.checked && !document.hidden) errorNotice.hidden = await updateRegion().then(() => true, () => false)
}
`

export const STYLESHEET = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f6fa, #0c1018); --surface: light-dark(#fff, #151b26); --line: light-dark(#dbe1ea, #263042);
  --text: light-dark(#172033, #e6ebf3); --muted: light-dark(#566479, #94a3b8); --accent: light-dark(#0f766e, #5eead4);
  --error: light-dark(#be123c, #fb7185); --warning: light-dark(#b45309, #fbbf24);
}
* { box-sizing: border-box; }
body {
  max-width: 1080px; margin: 0 auto; padding: 0 20px 48px; background: var(--page); color: var(--text);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 20px 0 8px; font-size: 26px; }
h2 { margin: 28px 0 8px; font-size: 19px; }
h3 { margin: 0; font-size: 15px; }
p { margin: 8px 0; }
a, summary, .brand { color: var(--accent); }
small { display: block; font-size: 13px; }
small, dt, .muted, .empty { color: var(--muted); }
time { white-space: nowrap; }
pre { font-size: 13px; white-space: pre-wrap; }
summary { width: fit-content; margin-top: 6px; cursor: pointer; }
iframe { width: 100%; height: 80vh; border: 1px solid var(--line); border-radius: 10px; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
main:focus-visible { outline: none; }
.skip { position: absolute; top: 8px; padding: 8px; background: var(--surface); }
.skip:not(:focus) { translate: 0 -200%; }
header { display: flex; flex-wrap: wrap; gap: 8px 20px; align-items: center; padding: 12px 0; border-bottom: 1px solid var(--line); }
header .brand { font-size: 18px; }
header form { margin-left: auto; }
nav { display: flex; flex-wrap: wrap; gap: 2px; }
nav a { padding: 7px 10px; border-radius: 8px; color: var(--text); text-decoration: none; }
nav a:hover, nav a[aria-current]:not([aria-current='false']) { background: var(--line); }
button, input, select { min-height: 38px; padding: 6px 12px; border: 1px solid var(--muted); border-radius: 8px; background: var(--surface); color: inherit; font: inherit; }
button { cursor: pointer; }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--surface); font-weight: 600; }
button.danger { border-color: var(--error); color: var(--error); }
label { display: grid; gap: 4px; }
label > :not([type='checkbox']) { width: 100%; }
label.checkbox { display: flex; gap: 6px; align-items: center; width: fit-content; }
.narrow { max-width: 420px; margin: 14vh auto 0; }
.stack { display: grid; gap: 12px; }
.fields { display: flex; flex-wrap: wrap; gap: 10px; align-items: end; width: 100%; }
.fields label { flex: 1 1 150px; }
.actions { display: flex; flex-wrap: wrap; gap: 10px; margin: 8px 0; }
.actions p { width: 100%; margin: 0; }
.panel, .notice, .empty, .figures div { padding: 12px 16px; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
.panel, .notice, .empty { margin: 10px 0; }
.empty { border-style: dashed; background: none; }
.notice { border-left: 4px solid var(--accent); }
.notice.warning { border-left-color: var(--warning); }
.notice.error { border-left-color: var(--error); }
.badge { padding: 1px 9px; border-radius: 9px; background: var(--line); color: var(--text); font-size: 13px; white-space: nowrap; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 10px; margin: 10px 0; }
.figures dd { margin: 0; font-size: 17px; font-weight: 650; }
.properties { display: grid; grid-template-columns: 6em 1fr; gap: 2px 10px; margin: 4px 0; }
.properties dd { grid-column: 2; margin: 0; }
ul { list-style: none; }
.rows:not(.panel) { margin: 0; padding: 0; }
.rows li { display: flex; flex-wrap: wrap; gap: 0 12px; align-items: center; padding: 7px 0; }
.rows li + li, form + .rows { border-top: 1px solid var(--line); }
.rows li > div { flex: 1 1 220px; }
.feed img, .feed .icon { width: 48px; height: 48px; color: var(--warning); font-size: 26px; line-height: 48px; text-align: center; }
.album { display: grid; grid-template-columns: repeat(auto-fill, minmax(140px, 1fr)); gap: 16px 4px; text-align: center; }
.album img { display: block; margin: 0 auto 4px; image-rendering: pixelated; }
.album .missing img { opacity: 0.3; filter: grayscale(1); }
@media (width < 760px) {
  body { padding-inline: 12px; }
  header nav { order: 1; width: 100%; }
}
`
