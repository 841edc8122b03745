/** The pictures of many papers, which grows a paper at a time. Only their codes stay in memory. */
import { frameAt, type Fingerprint } from '../fingerprint/fingerprint.ts';
import { judge as fittedJudge } from '../matching/judge.ts';
import { matchPair, type Judge, type Match } from '../matching/match-pair.ts';
import { sideOf, type Side } from '../matching/overlay.ts';
import { codesOf, probesOf, type Probe } from './codes.ts';
import { PictureIndex, type Candidate } from './picture-index.ts';

/** A picture, by its paper and its number there. */
export interface PictureKey {
  paper: string;
  picture: number;
}

/** One picture's turn in a scan. Each match leads from it to the other picture. */
export interface Scanned<Print> {
  print: Print;
  codes: Int32Array;
  found: { other: { paper: string; print: Print }; match: Match }[];
}

/** How many pictures each is laid over: in its own paper, and in all the others together. */
const CANDIDATES = { own: 8, others: 8 };
/** Failed guesses allowed, for the likeliest candidates in turn, and within one picture. */
const TRIES = [4, 3, 2];
const TRIES_WITHIN = 5;
/** Pictures whose ripmaps are kept. */
const KEPT_SIDES = 200;

export class Collection<Print extends Fingerprint> {
  private readonly index = new PictureIndex<PictureKey & { isGone: () => boolean }>();
  private readonly papers = new Map<string, object>();
  private readonly sides = new Map<string, Side<Print>>();
  private readonly load: (key: PictureKey) => Promise<Print | undefined>;
  private readonly judge: Judge;

  constructor(load: (key: PictureKey) => Promise<Print | undefined>, judge: Judge = fittedJudge) {
    this.load = load;
    this.judge = judge;
  }

  /** Takes the place of any paper of that name. `codes` come from `codesOf`, a picture each. */
  add(paper: string, codes: Int32Array[]): void {
    this.remove(paper);
    const edition = {};
    this.papers.set(paper, edition);
    const isGone = (): boolean => this.papers.get(paper) !== edition;
    for (const [picture, own] of codes.entries()) this.index.add({ paper, picture, isGone }, own);
  }

  remove(paper: string): void {
    if (this.papers.delete(paper)) this.sides.clear();
  }

  /** The matches of each of a paper's pictures in turn: within it, with the paper's earlier ones, and with the collection. */
  async *scan(paper: string, prints: Print[]): AsyncGenerator<Scanned<Print>> {
    this.sides.clear();
    const own = new PictureIndex<PictureKey>();
    for (const [picture, print] of prints.entries()) {
      const key = { paper, picture };
      const [side, probes] = [this.keep(key, sideOf(print)), probesOf(print)];
      const codes = codesOf(probes);
      const found: Scanned<Print>['found'] = [];
      const compare = (other: Side<Print>, candidate: Candidate<PictureKey>, tries: number): number => {
        const matches = matchPair(side, other, candidate.hits, tries, this.judge);
        found.push(...matches.map((match) => ({ other: { paper: candidate.key.paper, print: other.print }, match })));
        return matches.length;
      };
      for (const itself of lookUpWithin(key, print, probes, codes)) compare(side, itself, TRIES_WITHIN);
      for (const [candidates, count] of [
        [own.lookUp(probes, () => true), CANDIDATES.own],
        [this.index.lookUp(probes, (other) => other.paper !== paper && !other.isGone()), CANDIDATES.others],
      ] as const) {
        // Only failures count, so a picture that is used many times is found each time.
        for (let failures = 0, next; failures < count && (next = candidates.shift());) {
          const other = await this.sideAt(next.key, next.key.paper === paper ? prints : undefined);
          if (!other || !compare(other, next, TRIES[failures] ?? 1)) failures++;
        }
      }
      own.add(key, codes);
      yield { print, codes, found };
    }
  }

  private async sideAt(key: PictureKey, prints?: Print[]): Promise<Side<Print> | undefined> {
    const kept = this.sides.get(nameOf(key));
    if (kept) return kept;
    const print = prints ? prints[key.picture] : await this.load({ paper: key.paper, picture: key.picture });
    return print && this.keep(key, sideOf(print));
  }

  private keep(key: PictureKey, side: Side<Print>): Side<Print> {
    if (this.sides.size === KEPT_SIDES) this.sides.delete(this.sides.keys().next().value!);
    this.sides.set(nameOf(key), side);
    return side;
  }
}

const nameOf = ({ paper, picture }: PictureKey): string => `${picture} ${paper}`;

/** A spot is kept from finding itself, or another that overlaps it, and each pair is met once. */
function lookUpWithin(
  key: PictureKey,
  print: Fingerprint,
  probes: Probe[],
  codes: Int32Array,
): Candidate<PictureKey>[] {
  const index = new PictureIndex<PictureKey>();
  index.add(key, codes);
  return index.lookUp(probes, (_, patch, other) => {
    if (other >= patch) return false;
    const [f, g] = [frameAt(print, patch), frameAt(print, other)];
    return (g[4] - f[4]) ** 2 > 4 * (f[0] ** 2 + f[2] ** 2) || (g[5] - f[5]) ** 2 > 4 * (f[1] ** 2 + f[3] ** 2);
  });
}
