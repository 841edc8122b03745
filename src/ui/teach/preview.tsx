import { useState } from 'react';
import { nameOf } from '../../record/class-label.ts';
import { count } from '../../core/count.ts';
import type { Relabelling } from '../../library/teaching/propose-lesson.ts';
import { Button } from '../controls/button.tsx';
import { PanelPicture } from '../results/panel-picture.tsx';
import { library, useLibrary } from '../state/library-client.ts';
import { useStore } from '../state/store.ts';
import { panelPath, type Route } from '../state/route.ts';
import { adopt, proposal, refused as refusedPaths } from '../state/teaching.ts';
import { percent } from '../wording.ts';
import { Questions } from './questions.tsx';

const CARDS_AT_A_TIME = 24;

/** What a lesson would change, for the user to accept in whole or in part. */
export function Preview({ at }: { at: Route }) {
  const changes = useLibrary('proposal', () => library.proposal());
  const unticked = useStore(refusedPaths);
  if (!changes) return null;
  const refused = changes.filter((change) => unticked.has(panelPath(change)));
  const toggle = (change: Relabelling) => refusedPaths.set(unticked.symmetricDifference(new Set([panelPath(change)])));
  const accepted = changes.length - refused.length;
  return (
    <>
      <div className="heading">
        <div className="row">
          <h1>{changes.length ? `${count(changes.length, 'panel')} would change` : 'No panel would change'}</h1>
          <div className="row end">
            <Button onClick={() => proposal.set(null)}>Discard</Button>
            <Button look="primary" autoFocus onClick={() => void adopt(refused)}>
              {accepted ? `Relabel ${count(accepted, 'panel')}` : 'Keep the lesson'}
            </Button>
          </div>
        </div>
        <p className="hint">
          {changes.length
            ? 'The least sure come first. A panel that you untick keeps its class as your own label, which Figlens learns from next time.'
            : 'Nothing else in the library is to be relabelled. Keep the lesson, and it applies to the papers that you add.'}
        </p>
      </div>
      <div className="preview">
        {[...new Set(changes.map(({ to }) => to))].map((to) => (
          <Group key={to} at={at} changes={changes.filter((it) => it.to === to)} refused={refused} toggle={toggle} />
        ))}
        <Questions at={at} />
      </div>
    </>
  );
}

interface GroupProps {
  at: Route;
  changes: Relabelling[];
  refused: Relabelling[];
  toggle: (change: Relabelling) => void;
}

function Group({ at, changes, refused, toggle }: GroupProps) {
  const [shown, setShown] = useState(CARDS_AT_A_TIME);
  const name = nameOf(changes[0].to);
  return (
    <section>
      <h2>
        {name} <span className="tally">{changes.length.toLocaleString('en')}</span>
      </h2>
      <ul>
        {changes.slice(0, shown).map((change, index) => (
          <li key={panelPath(change)} className="proposed" data-refused={refused.includes(change)}>
            <PanelPicture at={at} panel={change} />
            <p className="hint">
              <span>Now {nameOf(change.from)}</span>
              {change.confidence !== null && percent(change.confidence)}
            </p>
            <label className="tick">
              <input
                type="checkbox"
                aria-label={`Relabel panel ${index + 1} as ${name}`}
                checked={!refused.includes(change)}
                onChange={() => toggle(change)}
              />
            </label>
          </li>
        ))}
      </ul>
      {shown < changes.length && <Button onClick={() => setShown(shown + CARDS_AT_A_TIME)}>Show more</Button>}
    </section>
  );
}
