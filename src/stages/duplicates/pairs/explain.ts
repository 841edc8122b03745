/** Why a match is to be expected. An explanation needs the pixels to bear it out: a legend's word alone excuses no exact copy. */
import { centre, distance, height, mapPoint, width, area } from '../../../core/geometry.ts';
import type { Article } from '../../../record/article.ts';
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

/** Copies of one picture differ less than this, however they were compressed. */
const COPY_MISFIT = 0.06;
const ENLARGED =
  /\b(insets?|inserts?|magnif\w+|enlarge\w*|zoom\w*|boxed|box(es)?|close-?ups?|high(er)?[- ]power|details?|blow-?ups?)\b/i;
const MERGED = /\b(merged?|overla(y|ys|id|yed)|composite|superimposed)\b/i;
const TIMED =
  /\b(time[- ]?(lapse|series|course|points?)|movie|video|frames|before and after|FRAP)\b|\d\s?(s|sec|min|h|hr|ms)\b/i;
const EXPOSED = /\b(exposures?|(long|short|high|low)(er)? exp)\b/i;
const REUSED =
  /\b(same|identical) (\w+ ){0,2}(blots?|gels?|membranes?|images?|pictures?|controls?|data|cells?|fields?|sections?|panels?|micrographs?)\b|\b(re-?used|duplicated|repeated from|re-?shown|(also|again) (shown|used|presented|appears?)|(shown|used|presented) again|(taken|reproduced) from)\b/i;
const BORROWED =
  /\b(reproduced|reprinted|adapted|modified|taken|republished) (\w+ ){0,3}(from|permission)\b|\bpreviously published\b/i;

export function explain(repeat: Repeat, a: Setting, b: Setting): Explanation | null {
  if (a.record !== b.record) {
    if (areOnePaper(a, b)) return 'same paper';
    return [a, b].some((side) => BORROWED.test(legendOf(side))) ? 'declared in the legend' : null;
  }
  return (
    (a.figure === b.figure && withinFigure(repeat, a, b)) ||
    (declares(a, b) || declares(b, a) ? 'declared in the legend' : null)
  );
}

/** A supplement has its paper's DOI and title too, but other figures. */
function areOnePaper(a: Setting, b: Setting): boolean {
  const [one, other]: (Partial<Article> & { sha256: string })[] = [a.record.source, b.record.source];
  const plain = (title?: string | null) => title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const isNamesake =
    (one.doi && one.doi === other.doi) ||
    (plain(one.title).length > 3 && plain(one.title).join() === plain(other.title).join());
  const holds = ({ record }: Setting, { figure }: Setting) =>
    record.figures.some(({ number }) => number === figure.number);
  return Boolean(one.sha256 === other.sha256 || isNamesake) && holds(a, b) && holds(b, a);
}

function withinFigure(repeat: Repeat, a: Setting, b: Setting): Explanation | null {
  const [m0, m1, m2, m3] = repeat.matrix;
  if (m0 * m3 - m1 * m2 < 0) return null;
  const said = [a, b]
    .map((side) => `${legendOf(side)} ${side.figure.text.map(({ text }) => text).join(' ')}`)
    .join(' ');
  const [most, least] = scalesOf(repeat.matrix);
  const zoom = Math.max(least, 1 / most);
  const [overview, enlarged] = least > 1 ? [repeat.a, repeat.b] : [repeat.b, repeat.a];
  const isInset = area(enlarged.tile) === area(overview.tile) || coverOf(enlarged) > 0.5;
  if (most < 1.12 * least && isInset && coverOf(overview) < 0.7) {
    if (ENLARGED.test(said) ? zoom > 1.15 : zoom > 1.9 && a.panel === b.panel) return 'enlarged inset';
  }
  if (!isInPlace(repeat)) return null;
  const differs = repeat.misfit > COPY_MISFIT;
  const hasOtherColours = repeat.hueChange > 0.08;
  const hasMerge = Math.max(repeat.a.stains, repeat.b.stains) > 1;
  if (hasOtherColours && (hasMerge || MERGED.test(said))) return 'merged channel';
  if (EXPOSED.test(said) && a.panel === b.panel && repeat.misfit > COPY_MISFIT / 6) return 'another exposure';
  if (!differs) return null;
  return TIMED.test(said) && !hasOtherColours ? 'time series' : 'same field';
}

/** Two pictures of one size that lie on each other as they stand. */
function isInPlace({ a, b, matrix }: Repeat): boolean {
  const isUnturned = Math.hypot(matrix[0] - 1, matrix[1], matrix[2], matrix[3] - 1) < 0.15;
  const drift = distance(mapPoint(matrix, centre(a.tile)), centre(b.tile));
  return isUnturned && drift < 0.15 * Math.max(width(b.tile), height(b.tile));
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
