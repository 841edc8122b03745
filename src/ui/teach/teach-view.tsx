import { Download, GraduationCap, Upload } from 'lucide-react';
import { nameOf, partsOf } from '../../record/class-label.ts';
import { CLASS_NAMES } from '../../record/taxonomy.ts';
import type { ClassCensus } from '../../library/teaching/class-counts.ts';
import { Button } from '../controls/button.tsx';
import { Working } from '../controls/working.tsx';
import { useCensus, useLessonStanding } from '../state/library-client.ts';
import { report } from '../state/notices.ts';
import { hrefOf, type Route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { chooseLesson, exportLesson, forgetLesson, proposal, propose } from '../state/teaching.ts';
import '../styles/teach.css';
import { ClassActions } from './class-actions.tsx';
import { Preview } from './preview.tsx';

/** With fewer, a class is recognised only where it looks much like them. */
const ENOUGH_EXAMPLES = 5;

export default function TeachView({ at }: { at: Route }) {
  const proposed = useStore(proposal);
  const census = useCensus();
  const hasLesson = (useLessonStanding() ?? 'none') !== 'none';
  if (proposed === 'ready') return <Preview at={at} />;
  const canTeach = census?.some(({ own, examples }) => own + examples > 0);
  return (
    <>
      <div className="heading">
        <div className="row">
          <h1>Teach</h1>
          <div className="row end">
            {hasLesson && (
              <>
                <Button look="quiet" disabled={Boolean(proposed)} onClick={() => void forgetLesson()}>
                  <span>
                    Forget<span className="wide-only"> the lesson</span>
                  </span>
                </Button>
                <Button
                  icon={Download}
                  onClick={() => void exportLesson().catch(report('The lesson was not exported'))}
                >
                  <span>
                    Export<span className="wide-only"> the lesson</span>
                  </span>
                </Button>
              </>
            )}
            <Button icon={Upload} disabled={Boolean(proposed)} onClick={() => void chooseLesson()}>
              Import…
            </Button>
          </div>
        </div>
      </div>
      {proposed ? (
        <Working label="Learning" />
      ) : (
        <div className="teach">
          <p>
            Figlens can learn from the classes that you give to panels, and then find more of them, in this library and
            in papers that you add. It shows you what would change first, and never changes a class that you set.
          </p>
          {census && (census.length ? <Classes census={census} /> : <Instructions />)}
          <div className="row">
            <Button look="primary" icon={GraduationCap} disabled={!canTeach} onClick={() => void propose()}>
              {hasLesson ? 'Learn again' : 'Learn from my labels'}
            </Button>
            {canTeach && (
              <a className="hint" href={hrefOf({ view: 'map' })}>
                Label more on the map
              </a>
            )}
          </div>
        </div>
      )}
    </>
  );
}

function Instructions() {
  return (
    <ol className="instructions">
      <li>
        Select about ten panels of one kind, best from several papers, on <a href={hrefOf({ view: 'map' })}>the map</a>,
        or open a figure and switch on <strong>Correct</strong>.
      </li>
      <li>
        Give them their class, or name a <strong>New class</strong> such as “Kaplan–Meier plot”.
      </li>
      <li>Come back here. You need not label what is not of that kind.</li>
    </ol>
  );
}

function Classes({ census }: { census: ClassCensus[] }) {
  return (
    <table className="census">
      <thead>
        <tr className="eyebrow">
          <th>Class</th>
          <th>Your labels</th>
          <th>Examples learned</th>
          <th>Panels found</th>
        </tr>
      </thead>
      <tbody>
        {census.map(({ label, own, examples, taught }) => {
          const { code, subclass } = partsOf(label);
          return (
            <tr key={label}>
              <th scope="row">
                <a href={hrefOf({ class: label })}>{nameOf(label)}</a>
                {subclass && <span className="hint">{CLASS_NAMES[code]}</span>}
                {subclass && Math.max(own, examples) < ENOUGH_EXAMPLES && (
                  <span className="chip" data-unsure>
                    few examples
                  </span>
                )}
                {subclass && <ClassActions label={label} />}
              </th>
              {[own, examples, taught].map((tally, column) => (
                <td key={column}>{tally.toLocaleString('en')}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
