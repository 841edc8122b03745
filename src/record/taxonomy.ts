/** The 30 panel classes of ImageCLEF 2016, in the order of the classifier's outputs. */
export const CLASS_NAMES = {
  D3DR: '3D reconstruction',
  DMEL: 'Electron microscopy',
  DMFL: 'Fluorescence microscopy',
  DMLI: 'Light microscopy',
  DMTR: 'Transmission microscopy',
  DRAN: 'Angiography',
  DRCO: 'Combined modalities',
  DRCT: 'CT',
  DRMR: 'MRI',
  DRPE: 'PET',
  DRUS: 'Ultrasound',
  DRXR: 'X-ray',
  DSEC: 'ECG',
  DSEE: 'EEG',
  DSEM: 'EMG',
  DVDM: 'Skin',
  DVEN: 'Endoscopy',
  DVOR: 'Other organs',
  GCHE: 'Chemical structure',
  GFIG: 'Graph or chart',
  GFLO: 'Flowchart',
  GGEL: 'Gel or blot',
  GGEN: 'Gene sequence',
  GHDR: 'Drawing',
  GMAT: 'Formula',
  GNCP: 'Non-clinical photo',
  GPLI: 'Program listing',
  GSCR: 'Screenshot',
  GSYS: 'System overview',
  GTAB: 'Table',
} as const;

/** The inner nodes of the hierarchy. A node's code is a prefix of the code of everything under it. */
const GROUP_NAMES = {
  D: 'Diagnostic image',
  DR: 'Radiology',
  DM: 'Microscopy',
  DV: 'Visible light photo',
  DS: 'Signal',
  G: 'Generic illustration',
} as const;

export type ClassCode = keyof typeof CLASS_NAMES;
export type GroupCode = keyof typeof GROUP_NAMES;
export type NodeCode = ClassCode | GroupCode;

export const CLASS_CODES = Object.keys(CLASS_NAMES) as ClassCode[];
export const GROUP_CODES = Object.keys(GROUP_NAMES) as GroupCode[];
export const NODE_NAMES: Record<NodeCode, string> = { ...GROUP_NAMES, ...CLASS_NAMES };

/** From the top of the hierarchy down to `code` itself. */
export function pathOf(code: ClassCode): NodeCode[] {
  return [...GROUP_CODES.filter((group) => code.startsWith(group)), code];
}

export const FIGURE_TYPES = ['gel', 'image', 'graph', 'model', 'mix'] as const;
export type FigureType = (typeof FIGURE_TYPES)[number];
