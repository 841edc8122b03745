import { Check, Flag } from 'lucide-react';
import { height, invert, mapBox, width } from '../../core/geometry.ts';
import type { FigureAssets } from '../../engine/types.ts';
import { titleOf } from '../../export/duplicates/wording.ts';
import type { LabelledPair } from '../../library/duplicates/review.ts';
import type { Judgement, Place, Verdict } from '../../record/duplicates.ts';
import { Button } from '../controls/button.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { useBlobUrl, useShortcuts } from '../controls/hooks.ts';
import { correctHead } from '../state/correcting.ts';
import { library, useLibrary } from '../state/library-client.ts';
import { figurePath, hrefOf, type Route } from '../state/route.ts';
import { Comparison } from './comparison.tsx';
import { renderPair } from './renderings.ts';

const MARKS = [
  { mark: 'concern', name: 'Concern', icon: Flag, key: 'c' },
  { mark: 'fine', name: 'Fine', icon: Check, key: 'f' },
] as const;

const refOf = ({ sha256, figure }: Place) => ({ documentId: sha256, id: figure });

async function load(pair: LabelledPair) {
  const [a, b] = await Promise.all([pair.a, pair.b].map((place) => library.assets(refOf(place))));
  if (!a || !b) return undefined;
  return { a, b, renderings: await renderPair(pair, { ...a, image: a.crop }, { ...b, image: b.crop }) };
}

function judge({ a, b }: LabelledPair, change: Partial<Judgement>): void {
  const spot = ({ sha256, page, box }: Place) => ({ sha256, page, box });
  const verdict: Verdict = { a: spot(a), b: spot(b), when: Date.now(), ...change };
  void correctHead(b.sha256, { of: 'pair', set: verdict });
}

/** Give it a key for its pair. */
export function PairView({ at, pair }: { at: Route; pair: LabelledPair }) {
  const loaded = useLibrary(
    'pair',
    () => load(pair),
    () => false,
  );
  const { labels, explanation, verdict } = pair;
  const toggle = (mark: Judgement['mark']) => judge(pair, { mark: verdict?.mark === mark ? null : mark });
  useShortcuts(at.figure ? {} : Object.fromEntries(MARKS.map(({ mark, key }) => [key, () => toggle(mark)])));
  return (
    <article className="pair">
      <header>
        <h2>{titleOf(labels.a.name, labels.b.name)}</h2>
        <p className="hint">
          B against A: {pair.transform} · Score {pair.score.toFixed(2)}
          {explanation && ` · Expected: ${explanation}`}
        </p>
      </header>
      <div className="row verdict">
        {MARKS.map(({ mark, name, icon, key }) => (
          <Button
            key={mark}
            icon={icon}
            aria-pressed={verdict?.mark === mark}
            title={`Key ${key.toUpperCase()}`}
            onClick={() => toggle(mark)}
          >
            {name}
          </Button>
        ))}
        <label>
          <span className="hint">Note</span>
          <CommitField label="Note" value={verdict?.note ?? ''} onCommit={(note) => judge(pair, { note })} />
        </label>
      </div>
      <Comparison renderings={loaded?.renderings} />
      <div className="sides">
        {(['a', 'b'] as const).map((side) => (
          <section key={side} aria-label={`Where ${side.toUpperCase()} is`}>
            <p>
              <span className="chip strong">{side.toUpperCase()}</span>{' '}
              <a href={hrefOf({ ...at, figure: figurePath(refOf(pair[side])) })}>{labels[side].name}</a>{' '}
              <span className="hint">
                {pair[side].file}, page {pair[side].page}
              </span>
            </p>
            {loaded && <Outlined assets={loaded[side]} place={pair[side]} />}
            <p className="hint">{labels[side].legend}</p>
          </section>
        ))}
      </div>
    </article>
  );
}

function Outlined({ assets, place }: { assets: FigureAssets; place: Place }) {
  const box = mapBox(invert(assets.toRecord), place.box);
  return (
    <svg viewBox={`0 0 ${assets.width} ${assets.height}`} role="img" aria-label="The figure, with the region outlined">
      <image href={useBlobUrl(assets.crop)} width={assets.width} height={assets.height} />
      <rect x={box[0]} y={box[1]} width={width(box)} height={height(box)} />
    </svg>
  );
}
