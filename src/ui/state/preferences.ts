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

export const preferences = createStore({ ...DEFAULTS, ...remembered() });

addEventListener('storage', () => preferences.set({ ...preferences.get(), ...remembered() }));

export function prefer(change: Partial<Preferences>): void {
  preferences.set({ ...preferences.get(), ...remembered(), ...change });
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences.get()));
  } catch {
    // Without storage, a choice lasts for this visit.
  }
}

export function currentSettings(): Settings {
  const { reader, localiser, typeClassifier, scans } = preferences.get();
  return { ...DEFAULT_SETTINGS, reader, localiser, typeClassifier, scans };
}

function remembered(): Partial<Preferences> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? '{}') as Partial<Preferences>;
  } catch {
    return {};
  }
}
