import { prefer, preferences } from '../state/preferences.ts';
import { useStore } from '../state/store.ts';
import { percent } from '../wording.ts';

const OVERLAYS = { showPanels: 'Panels', showTiles: 'Tiles', showText: 'Text', showHeatmap: 'Heatmap' } as const;
const SLIDERS = { heatOpacity: 'Opacity', heatThreshold: 'Threshold' } as const;

const entries = <Key extends string>(names: Record<Key, string>) => Object.entries(names) as [Key, string][];

export function OverlayControls() {
  const chosen = useStore(preferences);
  return (
    <div className="row" role="group" aria-label="Overlays">
      {entries(OVERLAYS).map(([key, name]) => (
        <button
          key={key}
          className="button toggle"
          aria-pressed={chosen[key]}
          onClick={() => prefer({ [key]: !chosen[key] })}
        >
          <span className="swatch" data-for={key} />
          {name}
        </button>
      ))}
      {chosen.showHeatmap &&
        entries(SLIDERS).map(([key, name]) => (
          <label key={key} className="slider">
            {name}
            <input
              type="range"
              min="0"
              max="1"
              step="0.05"
              value={chosen[key]}
              aria-valuetext={percent(chosen[key])}
              onChange={({ target }) => prefer({ [key]: target.valueAsNumber })}
            />
          </label>
        ))}
    </div>
  );
}
