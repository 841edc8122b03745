/** What the report and the review screen both say. The words are neutral: a match is a fact about pixels. */

export const MEANING =
  'A pair is two regions whose fine detail matches. Figlens does not know why they match: many repeats are intended, and only the authors and their original files can say.';

export const NOT_COMPARED =
  'Photographs, micrographs and blots were compared with each other and within themselves. Charts, drawings and text were not, nor were pictures that are blank or tiny, nor any paper that is not listed here. Finding no pair does not prove that there is none.';

export const MARK_NAMES = { concern: 'Marked as a concern', fine: 'Marked as fine' } as const;

export const titleOf = (a: string, b: string): string => (a === b ? a : `${a} and ${b}`);
