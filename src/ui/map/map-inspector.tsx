import { nameOf, type ClassLabel } from '../../record/class-label.ts';
import { Button } from '../controls/button.tsx';
import { Section } from '../figure/section.tsx';
import { PanelPicture } from '../results/panel-picture.tsx';
import type { Route } from '../state/route.ts';
import { colourOf } from './colours.ts';
import { panelKey } from './layout.ts';
import type { Picking } from './map-stage.tsx';
import type { Spot } from './spots.ts';

const SOURCE_NOTES = { classifier: '', lesson: 'taught', user: 'your label' };
const KEYS = {
  Arrows: 'move; with Shift, select',
  Space: 'selects or lets go',
  G: 'grows the selection',
  Enter: 'opens the figure',
};

const className = (label: ClassLabel | null): string => (label ? nameOf(label) : 'Not classified');
const Swatch = ({ label }: { label: ClassLabel | null }) => (
  <span className="swatch" style={{ color: colourOf(label) }} />
);

interface Props extends Picking {
  at: Route;
  classes: [ClassLabel | null, Spot[]][];
}

export function MapInspector({ at, classes, selected, select, current }: Props) {
  const chosen = new Set(selected);
  return (
    <aside className="inspector narrow" aria-label="Panel and classes">
      <div className="section map-current" aria-live="polite">
        {current ? (
          <>
            <PanelPicture key={panelKey(current)} at={at} panel={current} />
            <p className="map-class">
              <Swatch label={current.label} />
              <span>{className(current.label)}</span>
              <span className="hint">{SOURCE_NOTES[current.source]}</span>
              <Button aria-pressed={chosen.has(current)} onClick={() => select([current], !chosen.has(current))}>
                Select
              </Button>
            </p>
          </>
        ) : (
          <>
            <p>
              Panels that look alike lie together. Click one to see it, or draw round several with the lasso or with
              Shift held.
            </p>
            <dl>
              {Object.entries(KEYS).map(([key, does]) => (
                <div key={key}>
                  <dt>
                    <kbd>{key}</kbd>
                  </dt>
                  <dd className="hint">{does}</dd>
                </div>
              ))}
            </dl>
          </>
        )}
      </div>
      <Section name="Classes" tally={classes.length}>
        <ul className="map-legend">
          {classes.map(([label, members]) => {
            const isChosen = members.every((spot) => chosen.has(spot));
            return (
              <li key={label}>
                <button
                  className="map-class"
                  aria-pressed={isChosen}
                  title="Select all of this class"
                  onClick={() => select(members, !isChosen)}
                >
                  <Swatch label={label} />
                  <span>{className(label)}</span>
                  <span className="tally">{members.length.toLocaleString('en')}</span>
                </button>
              </li>
            );
          })}
        </ul>
      </Section>
    </aside>
  );
}
