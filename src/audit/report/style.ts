import { Html } from './html.ts'

/** Minecraft's text colours include white and black, so they only fill shapes, and each shape has an outline. */
export const STYLE: Html = new Html(`
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f6fa, #0c1018); --surface: light-dark(#fff, #151b26); --line: light-dark(#dbe1ea, #263042);
  --text: light-dark(#172033, #e6ebf3); --muted: light-dark(#566479, #94a3b8); --outline: light-dark(#0006, #fff4);
  --accent: light-dark(#0f766e, #5eead4); --failure: light-dark(#be123c, #fb7185);
}
* { box-sizing: border-box; }
body {
  max-width: 1160px; margin: 0 auto; padding: 36px 28px 64px; background: var(--page); color: var(--text);
  font: 14px/1.45 Inter, system-ui, sans-serif; print-color-adjust: exact;
}
h1, h2, h3, p, dl, dd { margin: 0; }
h1 { font-size: 32px; letter-spacing: -0.02em; }
h1 span { color: var(--accent); }
h2 { font-size: 21px; letter-spacing: -0.01em; }
h3 { font-size: 14px; font-weight: 600; overflow-wrap: anywhere; }
section { margin-top: 34px; }
.summary { margin: 2px 0 14px; color: var(--muted); }
article, dl div {
  min-width: 0; padding: 16px 20px; border: 1px solid var(--line); border-radius: 12px;
  background: var(--surface); break-inside: avoid;
}
section > article + article { margin-top: 12px; }
.grid, dl { display: grid; gap: 12px; margin-top: 12px; }
.grid { grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)); }
.grid.wide { grid-template-columns: repeat(auto-fill, minmax(min(480px, 100%), 1fr)); }
dl { grid-template-columns: repeat(auto-fit, minmax(120px, 1fr)); }
dl div { padding: 10px 14px; display: flex; flex-direction: column-reverse; justify-content: flex-end; }
dd { font-size: 22px; font-weight: 650; }
dt, small, details, .blocks, .note, thead { color: var(--muted); font-size: 12px; }
small { display: block; }
details, .note, details p { margin-top: 8px; }
code { overflow-wrap: anywhere; }
summary { cursor: pointer; }
.chart { display: block; max-width: 100%; height: auto; margin-top: 10px; color: var(--muted); font: inherit; }
.chart text { font-size: 12px; }
td .chart { max-width: none; margin: 2px 0 0 auto; }
.scroll { margin-top: 8px; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 0 5px 12px; font-weight: 400; text-align: right; white-space: nowrap; }
th:first-child { padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
td, tbody th { vertical-align: top; }
th details { margin: 0; }
tbody tr { border-top: 1px solid var(--line); }
.grid table { font-size: 13px; }
.yields table { table-layout: fixed; font-size: 12px; }
.yields article { display: flex; flex-direction: column; }
.yields .blocks { flex: 1; }
.swatch { white-space: nowrap; }
.swatch i, .track i, .bar div { box-shadow: inset 0 0 0 1px var(--outline); }
.swatch i { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 50%; }
.badge { float: right; padding: 1px 9px; border-radius: 9px; background: var(--line); font-size: 12px; font-weight: 400; }
.badge.failed { background: var(--failure); color: var(--surface); font-weight: 600; }
.verdict h2 { color: var(--accent); }
.verdict.failed h2 { color: var(--failure); }
.verdict ul { padding-left: 20px; overflow-wrap: anywhere; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 8px 0; color: var(--muted); font-size: 12px; }
.rows { display: grid; grid-template-columns: fit-content(25%) 1fr; gap: 4px 16px; align-items: center; font-size: 12px; }
.rows .label { text-align: right; overflow-wrap: anywhere; }
.track, .axis { position: relative; height: 22px; margin: 0 12px; color: var(--muted); }
.track { background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat; }
.track > *, .axis > * { position: absolute; top: 50%; translate: -50% -50%; }
.track u { height: 100%; border-left: 1px solid var(--line); }
.track i { width: 14px; height: 14px; border-radius: 50%; }
.axis-title { color: var(--muted); text-align: center; }
.bar { display: flex; gap: 2px; color: #111; font-weight: 600; line-height: 26px; text-align: center; }
.bar div { container-type: inline-size; flex-basis: 0; min-width: 2px; height: 26px; border-radius: 4px; background: var(--color); }
.bar span { color: contrast-color(var(--color)); }
@container (width < 48px) { .bar span { display: none; } }
.matrix { margin-top: 16px; }
.matrix td small { white-space: normal; }
.matrix tbody th { min-width: 9em; }
.matrix .heading { display: none; color: var(--muted); font-size: 12px; }
@media (width < 800px) {
  body { padding: 20px 12px 40px; }
  h1 { font-size: 26px; }
  article { padding: 14px; }
  th, td { padding-left: 10px; }
  td .chart { width: 72px; margin-top: 4px; }
  .badge { float: none; display: block; width: fit-content; margin: 4px 0; }
  .rows { grid-template-columns: 1fr; gap: 2px; }
  .rows .label { margin-top: 4px; text-align: left; }
  .matrix thead, .matrix td:empty { display: none; }
  .matrix tbody tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(140px, 1fr)); gap: 0 8px; padding: 4px 0; }
  .matrix tbody th { grid-column: 1 / -1; font-weight: 600; }
  .matrix td { padding-left: 0; text-align: left; white-space: normal; }
  .matrix .heading { display: block; }
}
`)
