/** Repeats as a reader meets them: in the panels that the records now have, explained, and with the user's verdicts. */
import { least, tally } from '../../../core/collections.ts';
import { area, intersection, iou, type Box } from '../../../core/geometry.ts';
import type { Pair, Place, Verdict } from '../../../record/duplicates.ts';
import type { DocumentRecord, Figure } from '../../../record/schema.ts';
import { partTitle } from '../../../record/titles.ts';
import { explain, isInPlace, type Setting } from './explain.ts';
import type { Region, Repeat } from './repeat.ts';
import { describeTransform } from './transform.ts';

/** By the name under which each paper was scanned, or by SHA-256. */
export type Records = ReadonlyMap<string, DocumentRecord>;

/** Unexplained pairs first, and then by strength. A repeat whose figure is gone is left out. */
export function pairsOf(repeats: Repeat[], records: Records, verdicts: Verdict[] = []): Pair[] {
  const inOrder = verdicts.toSorted((x, y) => x.when - y.when);
  const nameOf = ({ paper, page, tile }: Region): string => `${paper} ${page} ${tile.join()}`;
  const onOnePage = repeats.filter((it) => it.a.paper === it.b.paper && it.a.page === it.b.page && isInPlace(it));
  const partners = tally(
    onOnePage.flatMap(({ a, b }) => [a, b]),
    nameOf,
  );
  const isInSeries = ({ a, b }: Repeat): boolean => [a, b].some((side) => (partners.get(nameOf(side)) ?? 0) > 1);
  const pairs = repeats.flatMap((repeat): Pair[] => {
    const [a, b] = [settingOf(repeat.a, records), settingOf(repeat.b, records)];
    if (!a || !b) return [];
    const pair: Pair = {
      a: placeOf(repeat.a, a),
      b: placeOf(repeat.b, b),
      transform: describeTransform(repeat.matrix, repeat.isInverted),
      matrix: repeat.matrix.map((value) => Number(value.toPrecision(6))) as Pair['matrix'],
      score: Number(repeat.score.toFixed(3)),
      explanation: explain(repeat, a, b, isInSeries(repeat)),
    };
    const { mark = null, note = '' } = Object.assign(
      {},
      ...inOrder.filter((it) => isAbout(it, pair)),
    ) as Partial<Verdict>;
    return [mark || note ? { ...pair, verdict: { mark, note } } : pair];
  });
  const rank = ({ explanation, score }: Pair): number => (explanation ? 2 : 0) - score;
  return pairs.sort((x, y) => rank(x) - rank(y) || area(y.a.box) - area(x.a.box));
}

function isAbout(verdict: Pick<Verdict, 'a' | 'b'>, { a, b }: Pick<Verdict, 'a' | 'b'>): boolean {
  const meets = (one: Verdict['a'], other: Verdict['a']) =>
    one.sha256 === other.sha256 && one.page === other.page && iou(one.box, other.box) > 0.5;
  return (meets(verdict.a, a) && meets(verdict.b, b)) || (meets(verdict.a, b) && meets(verdict.b, a));
}

/** Of those that reach into `box`, the one that holds most of it. */
const holderOf = <Part extends { box: Box }>(box: Box, parts: Part[]): Part | undefined =>
  least(parts, (part) => -area(intersection(box, part.box)) || Infinity);

function settingOf({ paper, page, box }: Region, records: Records): Setting | undefined {
  const record = records.get(paper);
  const figure =
    record &&
    holderOf(
      box,
      record.figures.filter((it) => it.page === page),
    );
  return figure && { record, figure, panel: holderOf(box, figure.panels) };
}

function placeOf({ page, box }: Region, { record, figure, panel }: Setting): Place {
  const { name: file, sha256 } = record.source;
  return {
    file,
    sha256,
    page,
    box: box.map((side) => Number(side.toFixed(2))) as Box,
    figure: figure.id,
    panel: panel?.id ?? null,
  };
}

export const figureOf = ({ sha256, figure }: Place, records: Records): Figure | undefined =>
  records.get(sha256)?.figures.find(({ id }) => id === figure);

/** "Figure 2b", and what the legend says of it. */
export function labelOf(place: Place, records: Records): { name: string; legend: string } {
  const figure = figureOf(place, records);
  const panel = figure?.panels.find(({ id }) => id === place.panel);
  const name = figure ? partTitle(figure, panel?.label ? panel : undefined) : 'Figure';
  return { name, legend: panel?.caption ?? figure?.caption?.text ?? '' };
}
