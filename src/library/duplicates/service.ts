/** The library's door to reused pictures. The code behind it is fetched only once a paper has been analysed. */
import { downloaded } from '../../core/errors.ts';
import type { Change, SharedStore } from '../storage/shared-store.ts';
import type { Scanner } from './scanner.ts';

export function createDuplicates(store: SharedStore) {
  let scanner: Scanner | undefined;
  const review = () => downloaded(import('./review.ts'));
  return {
    notice: ({ documentId, entry, figureIds }: Change): void => {
      if (entry || figureIds.length) void scanner?.notice(documentId);
    },
    calls: {
      async compareImages(): Promise<void> {
        const { Scanner } = await downloaded(import('./scanner.ts'));
        await (scanner ??= new Scanner(store)).catchUp();
      },
      duplicates: async (documentId?: string) => (await review()).reviewOf(store, documentId),
      duplicatesReport: async (documentId?: string) => (await review()).reportOf(store, documentId),
    },
  };
}
