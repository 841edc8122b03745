import { NODE_NAMES, pathOf, type ClassCode, type NodeCode } from '../../record/taxonomy.ts';

/** What people call a class, beside its name. A word here is true of the whole class, or as good as. */
const EVERYDAY_WORDS: Partial<Record<NodeCode, string[]>> = {
  DM: ['micrograph', 'microscope'],
  DR: ['scan'],
  DV: ['photograph'],
  DMEL: ['EM'],
  DMFL: ['fluorescent', 'immunofluorescence', 'confocal'],
  DMLI: ['histology', 'bright field'],
  DRAN: ['angiogram'],
  DRCT: ['computed tomography'],
  DRMR: ['magnetic resonance'],
  DRUS: ['sonogram', 'sonography'],
  DRXR: ['radiograph'],
  DSEC: ['EKG', 'electrocardiogram'],
  DSEE: ['electroencephalogram'],
  DSEM: ['electromyogram'],
  GCHE: ['molecule'],
  GFIG: ['plot'],
  GFLO: ['flow diagram'],
  GGEL: ['western blot', 'immunoblot', 'electrophoresis'],
  GGEN: ['alignment'],
  GHDR: ['cartoon', 'sketch'],
  GMAT: ['equation'],
  GNCP: ['photograph'],
  GPLI: ['code'],
  GSYS: ['diagram', 'schematic'],
};

/** The top of the hierarchy is left out: nobody who types "image" means half of all panels. */
export const wordsOfClass = (code: ClassCode): string[] =>
  pathOf(code)
    .slice(1)
    .flatMap((node) => [...NODE_NAMES[node].split(' or '), ...(EVERYDAY_WORDS[node] ?? [])]);
