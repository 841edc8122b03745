import { writeCoco } from './coco';
import { writeCsv } from './csv';
import type { FormatKey } from './format-keys';
import { writeJson } from './json';
import { writePdffigures2 } from './pdffigures2';
import type { Format } from './types';
import { writeZip } from './zip';

export const FORMATS: Record<FormatKey, Format> = {
  json: { needsAssets: false, write: writeJson },
  zip: { needsAssets: true, write: writeZip },
  csv: { needsAssets: false, write: writeCsv },
  coco: { needsAssets: true, write: writeCoco },
  pdffigures2: { needsAssets: false, write: writePdffigures2 },
};
