import { useEffect, useState } from 'react';
import type { Pixels } from '../../core/pixels.ts';
import { Button } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import type { Renderings } from './renderings.ts';

const MODES = {
  'Side by side': 'B is turned and scaled to lie as A does.',
  Blink: 'A and B take turns, in the same tones. What matches stands still.',
  Difference:
    'Black where A and B agree once their tones are matched. Differences are four times stronger than they are.',
  Contrast: 'The tones are spread evenly, to bring out the grain of the background.',
} as const;
type Mode = keyof typeof MODES;
const NAMES = Object.keys(MODES) as Mode[];
const BLINK_MILLISECONDS = 500;
/** A region that is wider than this against its height is easier to compare one above the other. */
const STRIP_ASPECT = 2.2;

export function Comparison({ renderings }: { renderings: Renderings | undefined }) {
  const [mode, setMode] = useState<Mode>('Side by side');
  useShortcuts(Object.fromEntries(NAMES.map((name, i) => [String(i + 1), () => setMode(name)])));
  const isStrip = renderings && renderings.difference.width > STRIP_ASPECT * renderings.difference.height;
  return (
    <section className="comparison" aria-label="The two regions, aligned">
      <div className="row tight" role="group" aria-label="How to compare">
        {NAMES.map((name, i) => (
          <Button
            key={name}
            look="quiet"
            aria-pressed={name === mode}
            title={`Key ${i + 1}`}
            onClick={() => setMode(name)}
          >
            {name}
          </Button>
        ))}
      </div>
      <div className="regions" data-strip={isStrip}>
        {renderings && <Regions mode={mode} renderings={renderings} />}
      </div>
      <p className="hint">{MODES[mode]}</p>
    </section>
  );
}

function Regions({ mode, renderings }: { mode: Mode; renderings: Renderings }) {
  if (mode === 'Blink') return <Blink pair={renderings.matched} />;
  if (mode === 'Difference') return <Region pixels={renderings.difference} label="Difference" />;
  const [a, b] = mode === 'Contrast' ? renderings.contrast : renderings.plain;
  return (
    <>
      <Region pixels={a} label="A" />
      <Region pixels={b} label="B" />
    </>
  );
}

function Blink({ pair }: { pair: [Pixels, Pixels] }) {
  const [shown, setShown] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setShown((before) => 1 - before), BLINK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return <Region pixels={pair[shown]} label={'AB'[shown]} />;
}

function Region({ pixels: { data, width, height }, label }: { pixels: Pixels; label: string }) {
  const paint = (canvas: HTMLCanvasElement | null) =>
    canvas?.getContext('2d')?.putImageData(new ImageData(data, width), 0, 0);
  return (
    <figure>
      <canvas ref={paint} width={width} height={height} role="img" aria-label={`Region: ${label}`} />
      <figcaption className="hint">{label}</figcaption>
    </figure>
  );
}
