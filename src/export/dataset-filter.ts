/** Which panels a data set takes. */
import { licenceFamily } from '../record/licence.ts';
import type { DocumentRecord, Panel } from '../record/schema.ts';

const UNKNOWN = 'unknown';
export const LICENCE_NAMES = [
  'CC0',
  'Public domain',
  'CC BY',
  'CC BY-SA',
  'CC BY-ND',
  'CC BY-NC',
  'CC BY-NC-SA',
  'CC BY-NC-ND',
  UNKNOWN,
];

/** An empty list lets everything pass. */
export interface DatasetFilter {
  /** Codes of classes, or of groups in the hierarchy. */
  classes: string[];
  /** Without their versions. */
  licences: string[];
}

export const hasLicence = ({ source }: DocumentRecord, { licences }: DatasetFilter): boolean =>
  licences.length === 0 || licences.includes(licenceFamily(source.licence ?? UNKNOWN));

export const hasClass = ({ modality }: Panel, { classes }: DatasetFilter): boolean =>
  classes.length === 0 || (modality?.path.some((code) => classes.includes(code)) ?? false);
