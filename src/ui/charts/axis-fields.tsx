import { Trash2 } from 'lucide-react';
import type { ChartAxis } from '../../record/chart.ts';
import { type AxisName, editAxis, editTick, removeTick } from '../../record/charts/edits.ts';
import { parseNumber, unitOf } from '../../stages/charts/axes/numbers.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { notify } from '../state/notices.ts';
import type { Editing } from './editing.ts';
import { AXIS_NAMES } from './wording.ts';

const SCALE_NAMES = { linear: 'Linear', log: 'Logarithmic', category: 'Categories' };

/** Undefined, with a notice, for what is neither a number nor empty. */
export function typedNumber(text: string): number | null | undefined {
  if (!text.trim()) return null;
  const value = parseNumber(text) ?? parseNumber(text, true);
  if (value === null) notify({ title: `“${text}” is not a number` });
  return value ?? undefined;
}

export function AxisFields({ name, axis, edit, choice, choose }: Editing & { name: AxisName; axis: ChartAxis }) {
  const isOpen = choice.axis === name;
  const label = AXIS_NAMES[name];
  const retype = (index: number, text: string) => {
    if (axis.scale === 'category') return edit(editTick(name, index, { label: text || null }));
    const value = typedNumber(text);
    if (value !== undefined) edit(editTick(name, index, { value }));
  };
  return (
    <li>
      <button
        className="chart-part"
        aria-expanded={isOpen}
        onClick={() => choose(isOpen ? { series: 0 } : { axis: name })}
      >
        <span>{label}</span>
        <span className="hint">{axis.scale ? (axis.title ?? SCALE_NAMES[axis.scale]) : 'Not calibrated'}</span>
      </button>
      {isOpen && (
        <div className="chart-fields">
          <div className="row">
            <CommitField
              label={`${label}: title`}
              value={axis.title ?? ''}
              onCommit={(title) => edit(editAxis(name, () => ({ title: title || null, unit: unitOf(title, []) })))}
            />
            <select
              aria-label={`${label}: scale`}
              value={axis.scale ?? ''}
              onChange={({ target }) => edit(editAxis(name, () => ({ scale: target.value as ChartAxis['scale'] })))}
            >
              {!axis.scale && <option value="">No scale</option>}
              {Object.entries(SCALE_NAMES).map(
                ([scale, text]) =>
                  (name === 'x' || scale !== 'category') && (
                    <option key={scale} value={scale}>
                      {text}
                    </option>
                  ),
              )}
            </select>
          </div>
          <p className="hint">Two ticks with values calibrate an axis. A tick left empty is not used.</p>
          <ul className="chart-tick-fields">
            {axis.ticks.map((tick, index) => (
              <li key={index} data-lit={choice.index === index} onFocus={() => choose({ axis: name, index })}>
                <CommitField
                  label={`${label}: tick ${index + 1}`}
                  value={String((axis.scale === 'category' ? tick.label : tick.value) ?? '')}
                  onCommit={(text) => retype(index, text)}
                />
                <IconButton
                  icon={Trash2}
                  label={`Remove tick ${index + 1}`}
                  onClick={() => edit(removeTick(name, index))}
                />
              </li>
            ))}
          </ul>
          {axis.breaks && (
            <Button onClick={() => edit(editAxis(name, () => ({ breaks: undefined })))}>This axis is not broken</Button>
          )}
        </div>
      )}
    </li>
  );
}
