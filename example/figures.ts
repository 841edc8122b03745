/** The example paper's artwork, as SVG. */
import { readFileSync } from 'node:fs';

const svg = (width: number, height: number, ...parts: string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}"
    font-family="Arial, 'Liberation Sans', sans-serif" font-size="13" text-anchor="middle">${parts.join('')}</svg>`;
const text = (x: number, y: number, content: string, extra = ''): string =>
  `<text x="${x}" y="${y}" ${extra}>${content}</text>`;
const letter = (x: number, content: string): string => text(x, 16, content, 'font-size="19" font-weight="bold"');
const path = (d: string, extra = 'stroke="black"'): string =>
  `<path d="${d}" fill="none" stroke-width="1.3" ${extra}/>`;

export function cellAndBlot(): string {
  const cell = readFileSync(new URL('cell.png', import.meta.url), 'base64');
  const doses = ['0', '1', '5', '10', '25', '50'];
  const rows = [
    { name: 'p-ERK', mass: '44', bands: [1, 0.9, 0.65, 0.42, 0.2, 0.08] },
    { name: 'ERK', mass: '44', bands: [0.85, 0.8, 0.88, 0.82, 0.86, 0.8] },
    { name: 'β-actin', mass: '42', bands: [1, 0.95, 1, 0.97, 0.93, 1] },
    { name: 'GAPDH', mass: '37', bands: [0.9, 0.95, 0.9, 1, 0.92, 0.9] },
  ];
  const laneX = (lane: number): number => 374 + 39 * lane;
  const band = (y: number, strength: number, lane: number): string =>
    `<path d="M${laneX(lane) - 11} ${y - 1} q11 ${3 + (lane % 3)} 22 0" fill="none" stroke="#111" stroke-linecap="round"
      stroke-width="${4 + 6 * strength}" opacity="${0.15 + 0.85 * strength}" filter="url(#smear)"/>`;
  return svg(
    620,
    246,
    `<filter id="smear" filterUnits="userSpaceOnUse"><feGaussianBlur stdDeviation="1.7"/></filter>`,
    letter(8, 'A'),
    `<svg x="20" y="22" width="224" height="224" viewBox="220 200 330 330"><image href="data:image/png;base64,${cell}"/></svg>`,
    `<rect x="32" y="231" width="63" height="4" fill="white"/>`,
    text(63, 225, '10 µm', 'fill="white"'),
    letter(286, 'B'),
    text(472, 30, 'Inhibitor (µM)'),
    ...doses.map((dose, lane) => text(laneX(lane), 50, dose)),
    text(607, 50, 'kDa'),
    ...rows.flatMap(({ name, mass, bands }, row) => {
      const y = 78 + 49 * row;
      return [
        `<rect x="352" y="${y - 20}" width="240" height="40" fill="#d9d9d9" stroke="black"/>`,
        ...bands.map((strength, lane) => band(y, strength, lane)),
        text(345, y + 5, name, 'text-anchor="end"'),
        text(607, y + 5, mass),
      ];
    }),
  );
}

function axes(left: number, xTitle: string, yTitle: string, xLabels: string[]): string {
  return [
    path(`M${left} 24V184H${left + 230}`),
    ...[0, 25, 50, 75, 100].map((tick) => {
      const y = 184 - 1.5 * tick;
      return path(`M${left} ${y}h-4`) + text(left - 8, y + 4, `${tick}`, 'text-anchor="end"');
    }),
    ...xLabels.map((label, i) => text(left + 25 + 45 * i, 201, label)),
    text(left + 115, 222, xTitle),
    text(0, 0, yTitle, `transform="translate(${left - 40} 104) rotate(-90)"`),
  ].join('');
}

export function charts(): string {
  const bar = (value: number, i: number): string =>
    `<rect x="${70 + 45 * i}" y="${184 - 1.5 * value}" width="30" height="${1.5 * value}" fill="#4477aa"/>` +
    path(`M${85 + 45 * i} ${184 - 1.5 * value}v-8m-6 0h12`);
  const curve = (values: number[], colour: string): string => {
    const points = values.map((value, i) => [410 + 45 * i, 184 - 1.5 * value]);
    const dots = points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="3.5" fill="${colour}"/>`);
    return path(`M${points.join('L')}`, `stroke="${colour}"`) + dots.join('');
  };
  return svg(
    620,
    228,
    letter(8, 'A'),
    axes(60, 'Inhibitor (µM)', 'Viability (%)', ['0', '5', '10', '25', '50']),
    ...[98, 84, 61, 37, 22].map(bar),
    letter(333, 'B'),
    axes(385, 'Time (h)', 'Confluence (%)', ['0', '12', '24', '36', '48']),
    curve([12, 27, 52, 78, 94], '#4477aa'),
    curve([12, 18, 26, 31, 35], '#cc6677'),
    text(540, 44, 'Control', 'fill="#4477aa"'),
    text(580, 120, 'Treated', 'fill="#cc6677"'),
  );
}

export function workflow(): string {
  const step = (x: number, y: number, title: string, detail: string): string =>
    `<rect x="${x - 75}" y="${y}" width="150" height="44" rx="4" fill="#eef3f8" stroke="black"/>` +
    text(x, y + 19, title) +
    text(x, y + 35, detail);
  const arrow = (x: number, y: number): string => `<path d="M${x} ${y}l-4 -8h8z"/>`;
  return svg(
    400,
    262,
    step(200, 1, 'Cultures seeded', '(n = 48)'),
    path('M200 45V72') + arrow(200, 73),
    step(200, 73, 'Randomised', '(n = 44)'),
    path('M200 117V129M90 144V129H310V144') + arrow(90, 145) + arrow(310, 145),
    step(90, 145, 'Vehicle', '(n = 22)'),
    step(310, 145, 'Inhibitor', '(n = 22)'),
    path('M90 189V216M310 189V216') + arrow(90, 217) + arrow(310, 217),
    step(90, 217, 'Analysed', '(n = 21)'),
    step(310, 217, 'Analysed', '(n = 20)'),
  );
}
