export const FORMAT_KEYS = ['json', 'zip', 'csv', 'coco', 'pdffigures2', 'xlsx'] as const;
export type FormatKey = (typeof FORMAT_KEYS)[number];

export const EXTENSIONS: Record<FormatKey, string> = {
  json: 'json',
  zip: 'zip',
  csv: 'csv',
  coco: 'coco.json',
  pdffigures2: 'pdffigures2.json',
  xlsx: 'xlsx',
};
