/** Tells a hyphen that belongs to a compound from one that only breaks a word. The document's own words are the evidence. */
import { sum } from '../../../core/collections.ts';

/** Letters on either side of a hyphen at a line's end, as printed. */
export interface Break {
  head: string;
  tail: string;
  /** Whether another hyphen stands before the head or after the tail, as in "signal-to-noise". */
  isInChain: boolean;
}

const WORD = /\p{L}+(?:[-‐]\p{L}+)*/gu;
const words = (list: string): Set<string> => new Set(list.split(' '));
/** For compounds that a paper writes only once. */
const USUAL_HEADS = words(
  'one two three four five six half first second third well self wild non anti cross high low long short large small full double single dose time age real false whole broad next open early late',
);
const USUAL_TAILS = words(
  'based dependent independent induced mediated specific like type related treated derived associated free tailed sided way fold term old positive negative binding containing rich wide up',
);
/** The middles of chains such as "signal-to-noise" and "10-day-old". */
const LINKS = words('to by of and on the per day week month year');
/** These open compounds and plain words alike. */
const PREFIXES = words('pro pre re de in un inter intra micro macro poly mono iso over under sub trans some out');
const ENDINGS = words(
  'ing ings ed er ers es ly al able ance ment ments ness less ity ion ions ic ation age ant ent ist ism ase ases ate ated tion tions sion est ine',
);

/**
 * Natural logarithms of the odds for a compound, by logistic regression on 3,283 line ends whose answer is in the XML of
 * the articles in training/glyphs/hyphen-articles.csv. `linksChain` is set by hand, and `always` lowered by 0.6.
 */
const WEIGHTS = {
  always: -3.9,
  joinedIsUsed: -2.8,
  compoundIsUsed: 3.9,
  stemIsUsed: -4.5,
  headIsWord: 1.9,
  tailIsWord: 2.4,
  headOpensCompounds: 2.7,
  tailClosesCompounds: 0.8,
  isInChain: 0.6,
  linksChain: 4,
  headIsName: 4.3,
  headIsPrefix: -0.9,
  usualHead: 3.3,
  usualTail: 2.0,
  tailIsEnding: -3.0,
  neverBreaksWords: 3.3,
};

export class Wording {
  /** Whole words, and the parts of compounds. */
  readonly #words = new Set<string>();
  readonly #pairs = new Set<string>();
  readonly #heads = new Set<string>();
  readonly #tails = new Set<string>();
  readonly #neverBreaksWords: boolean;
  #text?: string;

  /** `lines` are in the order of reading. */
  constructor(lines: string[]) {
    const seen = new Set<string>();
    const broken: string[] = [];
    let head: string | undefined;
    for (const line of lines) {
      const found: string[] = line.toLowerCase().match(WORD) ?? [];
      if (head && found.length) broken.push(head + found.shift());
      head = /\p{L}[-‐]$/u.test(line.slice(-2)) ? found.pop() : undefined;
      for (const word of found) seen.add(word);
    }
    for (const word of seen) {
      if (!word.includes('-') && !word.includes('‐')) {
        this.#words.add(word);
        continue;
      }
      word.split(/[-‐]/).forEach((part, i, parts) => {
        this.#words.add(part);
        if (i === 0) return;
        this.#pairs.add(`${parts[i - 1]}-${part}`);
        this.#heads.add(parts[i - 1]);
        this.#tails.add(part);
      });
    }
    // A word processor sets a whole manuscript without breaking a word.
    this.#neverBreaksWords = seen.size > 500 && !broken.some((word) => this.#words.has(word));
  }

  has(word: string): boolean {
    return this.#words.has(word.toLowerCase());
  }

  isCompound(parts: Break): boolean {
    const signs = this.signsOf(parts);
    return sum(Object.entries(WEIGHTS), ([name, weight]) => (signs[name as keyof typeof WEIGHTS] ? weight : 0)) > 0;
  }

  signsOf(parts: Break): Record<keyof typeof WEIGHTS, boolean> {
    const [head, tail] = [parts.head.toLowerCase(), parts.tail.toLowerCase()];
    const hasWordStarting = (start: string): boolean =>
      (this.#text ??= ` ${[...this.#words].join(' ')}`).includes(` ${start}`);
    const root = tail.replace(/(?<=.{4})(?:s|e?d|ing)$/, '');
    return {
      always: true,
      joinedIsUsed: this.#words.has(head + tail),
      compoundIsUsed: this.#pairs.has(`${head}-${tail}`),
      stemIsUsed: hasWordStarting(head + tail.slice(0, 4)),
      headIsWord: head.length > 2 && this.#words.has(head),
      tailIsWord: tail.length > 3 && (this.#words.has(tail) || (root.length > 3 && hasWordStarting(root))),
      headOpensCompounds: this.#heads.has(head),
      tailClosesCompounds: this.#tails.has(tail),
      isInChain: parts.isInChain,
      linksChain: parts.isInChain && (LINKS.has(head) || LINKS.has(tail)),
      headIsName: /^.$|.\p{Lu}|\p{Script=Greek}$/u.test(parts.head),
      headIsPrefix: PREFIXES.has(head),
      usualHead: USUAL_HEADS.has(head),
      usualTail: USUAL_TAILS.has(tail),
      tailIsEnding: ENDINGS.has(tail),
      neverBreaksWords: this.#neverBreaksWords,
    };
  }
}
