import type { Marker } from './caption-markers.ts';

/** A full stop that ends no abbreviation, before something that can begin a sentence. */
const SENTENCE_END =
  /(?<!\b(?:[Ff]igs?|vs|al|e\.g|i\.e|[Nn]os?|[Rr]efs?|ca|spp?|cf|approx))[.!?] (?=\P{Ll}|n ?=|p ?[<=]|\p{Ll}\p{Lu})/gu;
const CAPITALISED = /^ \p{Lu}\p{Ll}|^ \p{Lu}[\p{Lu}\d]*[- ]\p{L}/u;
export const LEADS_ON =
  /\b(?:of|in|on|for|with|by|from|to|at|the|and|or|between|after|against|under|either|(?:us|show|contain|includ)ing) $/;

/** A marker starts a sentence too, after a colon or where a title has lost its full stop. */
export function sentences(caption: string, markers: Marker[]): [start: number, end: number][] {
  const stops = [...caption.matchAll(SENTENCE_END)]
    .map(({ index }) => index + 2)
    .filter((at) => !markers.some(({ start, end }) => start < at && at <= end + 1));
  const starts = new Set([0, ...stops]);
  markers.forEach(({ start, end, letters }, i) => {
    const before = caption.slice(Math.max(0, start - 20), start);
    // Later markers of a sentence are items of its list, and share its opening.
    const isFirst = i === 0 || stops.some((at) => markers[i - 1].end < at && at <= start);
    const isNew = markers.slice(0, i).every((earlier) => !earlier.letters.includes(letters[0]));
    const lostItsStop =
      isNew && (CAPITALISED.test(caption.slice(end)) || caption.startsWith('A:', start)) && !LEADS_ON.test(before);
    if (/[.:] ?$/.test(before) || (isFirst && (/; ?$/.test(before) || lostItsStop))) starts.add(start);
  });
  return [...starts].sort((a, b) => a - b).map((start, i, all) => [start, all[i + 1] ?? caption.length]);
}
