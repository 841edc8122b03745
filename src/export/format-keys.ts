export const FORMAT_KEYS = [
  'json',
  'zip',
  'csv',
  'data',
  'coco',
  'pdffigures2',
  'xlsx',
  'dataset',
  'markdown',
  'bibtex',
  'csl',
] as const;
export type FormatKey = (typeof FORMAT_KEYS)[number];

export const EXTENSIONS: Record<FormatKey, string> = {
  json: 'json',
  zip: 'zip',
  csv: 'csv',
  data: 'data.csv',
  coco: 'coco.json',
  pdffigures2: 'pdffigures2.json',
  xlsx: 'xlsx',
  dataset: 'dataset.zip',
  markdown: 'markdown.zip',
  bibtex: 'bib',
  csl: 'csl.json',
};
