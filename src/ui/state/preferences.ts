import { remember, remembered } from '../../core/remembered.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../stages/settings.ts';
import { createStore } from './store.ts';

const KEY = 'figlens-preferences';

const DEFAULTS = {
  theme: 'system' as 'system' | 'light' | 'dark',
  reader: DEFAULT_SETTINGS.reader,
  localiser: DEFAULT_SETTINGS.localiser,
  scans: DEFAULT_SETTINGS.scans,
  typeClassifier: DEFAULT_SETTINGS.typeClassifier,
  showHeatmap: false,
  showText: true,
  showPanels: true,
  showTiles: true,
  heatOpacity: 0.6,
  heatThreshold: 0.3,
  /** Lets a newcomer's first screen be painted before the library has been read. */
  hadDocuments: false,
};

export type Preferences = typeof DEFAULTS;

export const preferences = createStore({ ...DEFAULTS, ...remembered<Preferences>(KEY) });

addEventListener('storage', () => preferences.set({ ...preferences.get(), ...remembered<Preferences>(KEY) }));

export function prefer(change: Partial<Preferences>): void {
  preferences.set({ ...preferences.get(), ...remembered<Preferences>(KEY), ...change });
  remember(KEY, preferences.get());
}

export function currentSettings(): Settings {
  const { reader, localiser, typeClassifier, scans } = preferences.get();
  return { ...DEFAULT_SETTINGS, reader, localiser, typeClassifier, scans };
}
