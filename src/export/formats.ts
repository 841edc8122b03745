import { writeCoco } from './coco';
import { writeCsv } from './csv';
import { EXTENSIONS, type FormatKey } from './format-keys';
import { writeJson } from './json';
import { writePdffigures2 } from './pdffigures2';
import type { Format } from './types';
import { writeZip } from './zip';

export const FORMATS: Record<FormatKey, Format> = {
  json: { name: 'JSON', extension: EXTENSIONS.json, needsAssets: false, write: writeJson },
  zip: { name: 'ZIP', extension: EXTENSIONS.zip, needsAssets: true, write: writeZip },
  csv: { name: 'CSV', extension: EXTENSIONS.csv, needsAssets: false, write: writeCsv },
  coco: { name: 'COCO', extension: EXTENSIONS.coco, needsAssets: true, write: writeCoco },
  pdffigures2: {
    name: 'PDFFigures 2.0',
    extension: EXTENSIONS.pdffigures2,
    needsAssets: false,
    write: writePdffigures2,
  },
};
