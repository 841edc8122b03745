import { isOutdated } from '../engine/generator.ts';
import type { StoredDocument } from './storage/rows.ts';

/** Whether an earlier Figlens made the document's results, and a stage or a model has changed since. */
export const awaitsRenewal = ({ status, head, settings }: StoredDocument): boolean =>
  status === 'done' && head !== null && isOutdated(head.generator, settings);
