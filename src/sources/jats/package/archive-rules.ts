/** What holds for every kind of archive. */
import { blamingInput, InputError } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { isHidden, isPictureName, isXmlName } from './members.ts';

export const isWanted = (path: string): boolean => !isHidden(path) && (isXmlName(path) || isPictureName(path));

/** Gives what is to be told each entry's size. It throws past a limit. */
export function counter(): (bytes: number) => void {
  let [entries, total] = [0, 0];
  return (bytes) => {
    if (++entries > LIMITS.archiveEntries) {
      throw new InputError(
        `The archive is past the limit of ${LIMITS.archiveEntries} entries. Unpack it, and add the folder.`,
      );
    }
    checkUnpacked((total += bytes));
  };
}

export function checkUnpacked(bytes: number): void {
  if (bytes <= LIMITS.archiveBytes) return;
  throw new InputError(
    `The archive unpacks past the limit of ${LIMITS.archiveBytes / 1e9} GB. Unpack it, and add the folder.`,
  );
}

export const unpacking = <Result>(work: () => Promise<Result>): Promise<Result> =>
  blamingInput('The archive is damaged or cut off. Download it again.', work);
