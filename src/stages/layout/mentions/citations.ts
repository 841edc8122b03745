/** Reads "Figs 2b–d and 3a" in running text. */
import { namePattern, NUMBER, plainDigits, recordNumber, SUPPLEMENT, type Vocabulary } from '../captions/labels.ts';
import { AND, lettersBetween, RANGE, readPanels } from './panel-letters.ts';

/** One figure that the text cites from `start` to `end`. A list of figures gives one for each, with the same span. */
export interface Citation {
  number: string;
  /** As printed, with ranges spelled out. */
  panels: string[];
  start: number;
  end: number;
}

/** What is known of the document that the text is from. */
export interface Context {
  /** Those of its figures. They tell "Figure 2-1" from "Figures 2-4". */
  numbers?: ReadonlySet<string>;
  vocabulary?: Vocabulary;
}

type Groups = Partial<Record<string, string>>;

const MAX_RANGE = 30;
/** The source data of a figure is not the figure. */
const OTHER_FILE = / ?[—–-] ?(?:source|video)/iy;
const OWN_SUPPLEMENT = new RegExp(SUPPLEMENT, 'iy');
const AFTER_CHAPTER = / ?([-–‑.]) ?(\d+)/y;
const NEXT_NUMBER = new RegExp(
  String.raw`(?:(?<range>${RANGE})|,? ?${AND} ?| ?[,、] ?|; ?(?=S?\d+[a-z]\b))(?<number>${NUMBER})(?! ?[%±=]|[.,]\d{3}|\.\d| (?:[mnµμ]?[gLM]|min|days?|of)\b)`,
  'iuy',
);

export function citationsIn(printed: string, { numbers, vocabulary }: Context = {}): Citation[] {
  const text = plainDigits(printed);
  const learned = [...(vocabulary ?? [])].filter(([, { kind }]) => kind === 'figure');
  // Many languages change a word's ending in a sentence.
  const stems = learned.map(([word]) => (word.length > 5 ? `${word.slice(0, -2)}\\p{L}{0,5}` : word));
  const name = new RegExp(
    String.raw`(?<![a-z])${namePattern(stems)}(?<number>${NUMBER})|\b(?<before>S\d+) Figs?\b|第 ?(?<within>\d+) ?[図图圖]`,
    'giu',
  );

  return [...text.matchAll(name)].flatMap((match) => {
    const groups: Groups = match.groups ?? {};
    const own = stems.findIndex((stem) => new RegExp(`^${stem}$`, 'iu').test(groups.word ?? ''));
    const series = own < 0 ? '' : learned[own][1].series;
    const numberOf = (number: string, supplement?: string): string =>
      `${series} ${recordNumber({ ...groups, supplement }, number)}`.trim();
    const first = groups.before ?? groups.within ?? groups.number ?? '';
    const { cited, end } = readList(text, match.index + match[0].length, first, numberOf, numbers);
    return [...cited].map(([number, panels]) => ({ number, panels: [...new Set(panels)], start: match.index, end }));
  });
}

/** Follows a citation on from its first number, which ends at `end`. */
function readList(
  text: string,
  end: number,
  first: string,
  numberOf: (printed: string, supplement?: string) => string,
  known?: ReadonlySet<string>,
): { cited: Map<string, string[]>; end: number } {
  const cited = new Map<string, string[]>();
  const peek = (pattern: RegExp): RegExpExecArray | null => Object.assign(pattern, { lastIndex: end }).exec(text);
  let [printed, rangeFrom] = [first, ''];
  for (;;) {
    const inChapter = peek(AFTER_CHAPTER);
    const longer = inChapter && `${printed}${inChapter[1] === '.' ? '.' : '-'}${inChapter[2]}`;
    if (longer && known?.has(numberOf(longer))) {
      printed = longer;
      end += inChapter[0].length;
    }
    const supplement = peek(OWN_SUPPLEMENT);
    end += supplement?.[0].length ?? 0;
    if (peek(OTHER_FILE)) return { cited, end };

    const number = numberOf(printed, supplement?.groups?.supplement);
    const panels = readPanels(text, end);
    const earlier = cited.get(number) ?? [];
    // "2A–2D" is a range of panels, and "2–4" one of figures.
    const spanned = rangeFrom && earlier.length ? lettersBetween(earlier[earlier.length - 1], panels.letters[0]) : [];
    for (const other of numbersBetween(rangeFrom, printed)) cited.set(numberOf(other), []);
    cited.set(number, [...earlier, ...spanned, ...panels.letters]);
    end = panels.end;

    const next = supplement?.[0] ? null : peek(NEXT_NUMBER);
    const { range, number: following }: Groups = next?.groups ?? {};
    if (!next || !following) return { cited, end };
    // In "S1–3", the prefix holds for both ends.
    const prefix = range && /^\d+$/.test(following) ? printed.replace(/\d+$/, '') : '';
    [printed, rangeFrom] = [prefix + following, range ? printed : ''];
    end += next[0].length;
  }
}

/** "S1" and "S4" give S2 and S3. */
function numbersBetween(first: string, last: string): string[] {
  const [, prefix, from] = /^(.*?)(\d+)$/.exec(first) ?? [];
  const count = last.startsWith(prefix) ? Number(last.slice(prefix.length)) - Number(from) - 1 : 0;
  return count > 0 && count < MAX_RANGE
    ? Array.from({ length: count }, (_, i) => `${prefix}${Number(from) + i + 1}`)
    : [];
}
