export const FORMAT_KEYS = ['json', 'zip', 'csv', 'coco', 'pdffigures2'] as const;
export type FormatKey = (typeof FORMAT_KEYS)[number];
