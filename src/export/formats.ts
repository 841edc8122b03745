import { writeBibtex, writeCsl } from './citing/bibliography.ts';
import { writeCoco } from './coco.ts';
import { writeCsv } from './csv.ts';
import { writeDataset } from './dataset.ts';
import { writeData } from './data.ts';
import type { FormatKey } from './format-keys.ts';
import { writeJson } from './json.ts';
import { writeMarkdown } from './markdown.ts';
import { writePdffigures2 } from './pdffigures2.ts';
import { writeXlsx } from './tables/xlsx.ts';
import type { Format } from './types.ts';
import { writeZip } from './zip.ts';

export const FORMATS: Record<FormatKey, Format> = {
  json: { needsAssets: false, write: writeJson },
  zip: { needsAssets: true, write: writeZip },
  csv: { needsAssets: false, write: writeCsv },
  data: { needsAssets: false, write: writeData },
  coco: { needsAssets: true, write: writeCoco },
  pdffigures2: { needsAssets: false, write: writePdffigures2 },
  xlsx: { needsAssets: false, write: writeXlsx },
  dataset: { needsAssets: true, write: writeDataset },
  markdown: { needsAssets: true, write: writeMarkdown },
  bibtex: { needsAssets: false, write: writeBibtex },
  csl: { needsAssets: false, write: writeCsl },
};
