const PANELS = [
  { name: 'A · Gel or blot', x: 24, y: 44, width: 250, height: 140 },
  { name: 'B · Microscopy', x: 292, y: 44, width: 164, height: 140 },
  { name: 'C · Graph or chart', x: 24, y: 222, width: 432, height: 122 },
];
const BLOTS = [
  { name: 'p-ERK', width: 42, bands: [0.15, 0.45, 0.8, 1] },
  { name: 'ERK', width: 29, bands: [0.85, 0.8, 0.9, 0.85] },
  { name: 'β-actin', width: 45, bands: [1, 1, 0.95, 1] },
];
const CELLS = [
  [330, 82, 20],
  [388, 76, -30],
  [420, 118, 60],
  [366, 122, 100],
  [326, 146, -50],
];
const DOSES = ['0', '1', '5', '10'];

/** A drawing of what Figlens makes of a figure. */
export function Specimen() {
  return (
    <svg
      className="specimen"
      viewBox="0 0 480 368"
      role="img"
      aria-label="A drawn figure with three panels outlined and its labels marked"
    >
      {BLOTS.map(({ name, width, bands }, row) => (
        <g key={name} transform={`translate(36 ${58 + row * 40})`}>
          <rect width="164" height="32" fill="#eceae6" />
          {bands.map((strength, lane) => (
            <rect
              key={lane}
              x={9 + lane * 39}
              y={15 - 3 * strength}
              width="29"
              height={3 + 6 * strength}
              rx="4"
              fill="#222"
              opacity={0.15 + 0.8 * strength}
            />
          ))}
          <rect className={row === 2 ? 'hit' : 'region'} x="173" y="7" width={width + 6} height="18" />
          <text x="176" y="20.5" textLength={width}>
            {name}
          </text>
        </g>
      ))}
      <rect x="300" y="52" width="148" height="124" fill="#0a1016" />
      {CELLS.map(([x, y, turn]) => (
        <g key={x} transform={`translate(${x} ${y}) rotate(${turn})`}>
          <ellipse rx="23" ry="14" fill="#35c98b" opacity="0.5" />
          <ellipse rx="8" ry="6.5" cx="3" fill="#6f8dff" />
        </g>
      ))}
      <rect className="region" x="398" y="152" width="44" height="18" />
      <text x="401" y="165.5" textLength="38" fill="#fff">
        10 µm
      </text>
      <path d="M72 234v82h368" fill="none" stroke="#444" />
      <rect className="region" x="42" y="236" width="18" height="80" />
      <text transform="translate(55.5 313) rotate(-90)" textLength="74">
        Fold change
      </text>
      {DOSES.map((dose, index) => (
        <g key={dose} transform={`translate(${122 + index * 90} 316)`}>
          <rect x="-24" y={-70 * BLOTS[0].bands[index]} width="48" height={70 * BLOTS[0].bands[index]} fill="#8fa3ad" />
          <path d={`M0 ${-70 * BLOTS[0].bands[index]}v-7m-5 0h10`} stroke="#444" />
          <rect className="region" x="-21" y="5" width="42" height="18" />
          <text y="18.5" textAnchor="middle">
            {dose} nM
          </text>
        </g>
      ))}
      {PANELS.map(({ name, ...box }) => (
        <g key={name}>
          <rect className="outline" {...box} />
          <text className="tag" x={box.x} y={box.y - 8}>
            {name}
          </text>
        </g>
      ))}
    </svg>
  );
}
