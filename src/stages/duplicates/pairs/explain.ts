/** Why a match is to be expected. The pixels must bear an explanation out: a word in a legend alone excuses no copy. */
import { area, centre, distance, height, iou, mapPoint, overlapY, width } from '../../../core/geometry.ts';
import type { Explanation } from '../../../record/duplicates.ts';
import type { DocumentRecord, Figure, Panel } from '../../../record/schema.ts';
import { scalesOf } from '../matching/guesses.ts';
import { coverOf, type Repeat } from './repeat.ts';

/** Where one side of a pair stands in its paper. */
export interface Setting {
  record: DocumentRecord;
  figure: Figure;
  panel: Panel | undefined;
}

/** Copies of one picture stay within these, however they were compressed. Only a poor one scores less. */
const COPY = { misfit: 0.06, colourChange: 0.15, score: 0.95 };
const ENLARGED =
  /\b(insets?|inserts?|magnif\w+|enlarge\w*|zoom\w*|boxed|box(es)?|close-?ups?|high(er)?[- ]power|details?|blow-?ups?)\b/i;
const MERGED = /\b(merged?|overla(y|ys|id|yed)|composite|superimposed)\b/i;
const TIMED =
  /\b(time[- ]?(lapse|series|course|points?)|movie|video|frames|before and after|FRAP)\b|\d\s?(s|sec|min|h|hr|ms)\b/i;
const EXPOSED = /\b(exposures?|(long|short|high|low)(er)? exp)\b/i;
const REUSED =
  /\b(same|identical) (\w+ ){0,2}(blots?|gels?|membranes?|images?|pictures?|controls?|cell|fields?|sections?|panels?|micrographs?)\b|\b(re-?used|duplicated|repeated from|re-?shown|(also|again) (shown|used|presented|appears?)|(shown|used|presented) again|(taken|reproduced) from)\b/i;
const BORROWED =
  /\b(reproduced|reprinted|adapted|republished) (\w+ ){0,3}(from|permission)\b|\bpreviously published\b/i;

/** `isInSeries` says that a third picture shows the same field too. */
export function explain(repeat: Repeat, a: Setting, b: Setting, isInSeries: boolean): Explanation | null {
  if (a.record !== b.record) {
    if (areOnePaper(a, b)) return 'same paper';
    return [a, b].some((side) => BORROWED.test(legendOf(side))) ? 'declared in the legend' : null;
  }
  return (
    (a.figure === b.figure && withinFigure(repeat, a, b, isInSeries)) ||
    (declares(a, b) || declares(b, a) ? 'declared in the legend' : null)
  );
}

/** A supplement has its paper's DOI and title too, but other figures. */
function areOnePaper(a: Setting, b: Setting): boolean {
  const [one, other] = [a.record.source, b.record.source];
  const plain = (title?: string | null) => title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const isNamesake =
    (one.doi && one.doi === other.doi) ||
    (plain(one.title).length > 3 && plain(one.title).join() === plain(other.title).join());
  const holds = ({ record }: Setting, { figure }: Setting) =>
    record.figures.some(({ number }) => number === figure.number);
  return Boolean(one.sha256 === other.sha256 || isNamesake) && holds(a, b) && holds(b, a);
}

function withinFigure(repeat: Repeat, a: Setting, b: Setting, isInSeries: boolean): Explanation | null {
  const said = `${legendOf(a)} ${legendOf(b)} ${a.figure.text.map(({ text }) => text).join(' ')}`;
  if (isEnlargement(repeat, ENLARGED.test(said), a.panel === b.panel)) return 'enlarged inset';
  if (!isInPlace(repeat)) return null;
  const hasOtherColours = repeat.colourChange > COPY.colourChange;
  const hasMerge = Math.max(repeat.a.stains, repeat.b.stains) > 1 || MERGED.test(said);
  if (hasOtherColours && hasMerge) return 'merged channel';
  // A row of channels may share a counterstain, and differ only by dots that are too small to see here.
  const isRowOfPanel = isInSeries && a.panel === b.panel && overlapY(repeat.a.tile, repeat.b.tile) > 0;
  if (isRowOfPanel && MERGED.test(said)) return 'merged channel';
  const differs = repeat.misfit > COPY.misfit;
  const differsSlightly = a.panel === b.panel && repeat.score < COPY.score;
  if (differsSlightly && EXPOSED.test(said)) return 'another exposure';
  if (!differs && !(differsSlightly && isInSeries)) return null;
  return TIMED.test(said) && !MERGED.test(said) ? 'time series' : 'same field';
}

function isEnlargement({ a, b, matrix }: Repeat, isCalledSo: boolean, isOnePanel: boolean): boolean {
  const [most, least] = scalesOf(matrix);
  const [overview, enlarged] = least > 1 ? [a, b] : [b, a];
  const zoom = Math.max(least, 1 / most);
  if (matrix[0] * matrix[3] < matrix[1] * matrix[2] || coverOf(overview) > 0.7) return false;
  if (zoom > 1.9) return most < 1.35 * least && (isCalledSo || isOnePanel);
  return zoom > 1.15 && most < 1.12 * least && isCalledSo && coverOf(enlarged) > 0.5;
}

/** Whether the two pictures show the same field, frame to frame. */
export function isInPlace({ a, b, matrix }: Repeat): boolean {
  const scale = Math.sqrt(area(b.tile) / area(a.tile));
  const isUnturned = Math.hypot(matrix[0] - scale, matrix[1], matrix[2], matrix[3] - scale) < 0.2 * scale;
  const drift = distance(mapPoint(matrix, centre(a.tile)), centre(b.tile));
  return isUnturned && drift < 0.15 * Math.max(width(b.tile), height(b.tile)) && iou(a.tile, b.tile) < 0.5;
}

/** The panel's own part, where the legend has one. */
const legendOf = ({ figure, panel }: Setting): string => panel?.caption ?? figure.caption?.text ?? '';

/** Whether a sentence about one side says that it is used again, and names the other. */
function declares(own: Setting, other: Setting): boolean {
  const sentences = legendOf(own)
    .split(/(?<!\bFigs?)\.\s+/i)
    .filter((sentence) => REUSED.test(sentence));
  if (own.figure === other.figure && own.panel === other.panel) return false;
  const name = own.figure === other.figure ? other.panel?.label : other.figure.number;
  if (!name) return false;
  const pattern =
    own.figure === other.figure
      ? `(\\(|\\b(in|panels?|and|from|of) |\\d)${RegExp.escape(name)}\\b`
      : `\\bFig\\w*\\.?\\s*${RegExp.escape(name)}(?!\\d)`;
  return sentences.some((sentence) => new RegExp(pattern, 'i').test(sentence));
}
