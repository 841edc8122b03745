import { documents, library } from '../state/library-client.ts';
import { coalesce } from '../state/store.ts';

export const compareImages = coalesce(() => library.compareImages());

/** Compares each time the last waiting paper has been analysed, so that it takes no time from any analysis. */
export function compareAfterAnalysing(): void {
  let wasWaiting = false;
  documents.subscribe(() => {
    const isWaiting = documents.get()?.some(({ status }) => status === 'waiting') ?? false;
    // Nobody has asked yet, so a failure waits to be told until the review screen tries again.
    if (wasWaiting && !isWaiting) compareImages().catch(() => undefined);
    wasWaiting = isWaiting;
  });
}
