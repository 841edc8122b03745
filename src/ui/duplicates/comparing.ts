import { documents, library } from '../state/library-client.ts';
import { report } from '../state/notices.ts';
import { coalesce } from '../state/store.ts';

const catchUp = coalesce(() => library.compareImages());

export const compareImages = (): Promise<void> => catchUp().catch(report('The images could not be compared'));

/** Compares each time the last waiting paper has been analysed, so that it takes no time from any analysis. */
export function compareAfterAnalysing(): void {
  let wasWaiting = false;
  documents.subscribe(() => {
    const isWaiting = documents.get()?.some(({ status }) => status === 'waiting') ?? false;
    if (wasWaiting && !isWaiting) void compareImages();
    wasWaiting = isWaiting;
  });
}
