import { writeCoco } from './coco';
import { writeCsv } from './csv';
import type { FormatKey } from './format-keys';
import { writeJson } from './json';
import { writePdffigures2 } from './pdffigures2';
import type { Format } from './types';
import { writeZip } from './zip';

export const FORMATS: Record<FormatKey, Format> = {
  json: { name: 'JSON', extension: 'json', needsAssets: false, write: writeJson },
  zip: { name: 'ZIP', extension: 'zip', needsAssets: true, write: writeZip },
  csv: { name: 'CSV', extension: 'csv', needsAssets: false, write: writeCsv },
  coco: { name: 'COCO', extension: 'coco.json', needsAssets: true, write: writeCoco },
  pdffigures2: { name: 'PDFFigures 2.0', extension: 'pdffigures2.json', needsAssets: false, write: writePdffigures2 },
};
