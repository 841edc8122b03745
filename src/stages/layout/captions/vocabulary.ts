/** Learns a document's own label words: those that open paragraphs beside its artwork, and count upwards. */
import { least } from '../../../core/collections.ts';
import { gapBetween, overlapX, overlapY, shareInside, type Box } from '../../../core/geometry.ts';
import type { LooseArt } from '../artwork/loose-art.ts';
import type { PageLayout } from '../page-figures.ts';
import { pageBox, type Line } from '../page/sheet.ts';
import { DOUBLE_PITCH, type BodyStyle } from '../page/typography.ts';
import { opensCaption } from './captions.ts';
import { parseLabel, possibleLabel, type Label, type Vocabulary } from './labels.ts';

interface Sighting {
  word: string;
  label: Label;
  line: Line;
  art: LooseArt;
}

export function vocabularyOf(layouts: PageLayout[]): Vocabulary {
  const groups = [...Map.groupBy(layouts.flatMap(sightingsOn), ({ word }) => word)];
  const words = groups
    .filter(([, own]) => (own.length > 1 ? countsUp(own) : standsAlone(own[0], layouts)))
    .sort(([, a], [, b]) => b.length - a.length);
  // Plain numbers go to the commonest word, unless the document also has figures by a name that is known.
  let isPlainTaken = layouts.some(({ captions }) => captions.some(({ label }) => /^\d/.test(label.number ?? '')));
  return new Map(
    words.map(([word, own]) => {
      const kind = own.filter(({ art }) => art.isPictorial).length * 2 >= own.length ? 'figure' : 'table';
      const series = isPlainTaken ? word[0].toUpperCase() + word.slice(1) : '';
      isPlainTaken ||= kind === 'figure';
      return [word, { kind, series }];
    }),
  );
}

/** For each piece of unclaimed artwork, the nearest line that could be its label. */
function sightingsOn({ sheet, loose, body, text }: PageLayout): Sighting[] {
  if (!loose.length) return [];
  const candidates = text.flatMap((line) => {
    const possible = parseLabel(line.text) ? null : possibleLabel(line.text);
    const opens = possible?.label.wording === 'caption' && opensCaption(line, possible.label, sheet.lines, body);
    if (!opens || isAxisTitle(line, possible.label, body)) return [];
    // A lone letter or symbol before a number names a sample or a quantity, as in "T1" and "n 12".
    return /..|\p{Lo}/u.test(possible.word) ? [{ ...possible, line }] : [];
  });
  const seen = loose.flatMap((art) => {
    const nearest = least(candidates, ({ line }) => distanceTo(art, line));
    return nearest ? [{ ...nearest, art }] : [];
  });
  return [...new Map(seen.map((sighting) => [sighting.line, sighting])).values()].sort(
    (a, b) => sheet.lines.indexOf(a.line) - sheet.lines.indexOf(b.line),
  );
}

/** "Component 1" and "PC 2 (31%)" count upwards too, but have no words after them and are set small or on their side. */
function isAxisTitle({ size, rotation }: Line, { rest }: Label, body: BodyStyle): boolean {
  return !/^[^(]*(?:\p{L}{3}|\p{Lo})/u.test(rest) && (rotation !== 0 || size < 0.9 * body.size);
}

/** A caption stands outside the ink, within two lines of double spacing. */
function distanceTo({ ink, box: whole }: LooseArt, line: Line): number {
  const box: Box = pageBox(line);
  const gap = gapBetween(box, whole);
  const isInLine = Math.max(overlapX(box, whole), overlapY(box, whole)) > 0;
  return isInLine && gap < 2 * DOUBLE_PITCH * line.size && shareInside(box, ink) < 0.5 ? gap : Infinity;
}

/** Labels count from the start, in steps of one for the most part. "Day 1", "Day 7" and "Day 14" do not. */
function countsUp(sightings: Sighting[]): boolean {
  const counts = sightings.map(({ label }) => Number(/\d+$/.exec(label.number ?? '')?.[0]));
  const numbers = new Set(sightings.map(({ label }) => `${label.number}${label.part?.letter}`));
  const steps = counts.slice(1).filter((count, i) => count === counts[i] + 1 || count === 1);
  const isTitled = sightings.some(({ label }) => label.rest) || new Set(sightings.map(({ art }) => art.page)).size > 1;
  return isTitled && numbers.size === sightings.length && 2 * steps.length >= counts.length - 1;
}

/** A document's only figure has nothing to count with, so it needs a label's punctuation, or the text must name it too. */
function standsAlone({ word, label, line, art }: Sighting, layouts: PageLayout[]): boolean {
  if (label.number !== '1' || !label.rest || !art.isPictorial) return false;
  if (/[.:]$/.test(label.printed) && !layouts.some(({ captions }) => captions.length)) return true;
  const name = new RegExp(String.raw`${word}\.? ?1(?!\d)`, 'iu');
  return layouts.some(({ text }) => text.some((other) => other !== line && name.test(other.text)));
}
