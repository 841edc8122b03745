/** Scores figures, captions, mentions and panels. */
import { distance } from 'fastest-levenshtein';
import { iou } from '../../src/core/geometry.ts';
import type { Figure } from '../../src/record/schema.ts';
import { F1, Mean, take, Tallies, type FiguresOf, type Score } from './tally.ts';
import type { PapersTruth, TrueFigure, TruePanel } from './truth.ts';
import type { TypeVerdict } from './types.ts';

const LEAST = { figureOverlap: 0.8, panelOverlap: 0.7, captionLikeness: 0.9 };

const TWINS: Partial<Record<string, string>> = {
  '⁄': '/',
  '∕': '/',
  '‘': "'",
  '’': "'",
  '′': "'",
  '∼': '~',
  '∆': 'Δ',
  '∗': '*',
};

export function scorePapers(truth: PapersTruth, figuresOf: FiguresOf): Score & { types: TypeVerdict[] } {
  const judge = new Judge();
  for (const [file, { figures }] of Object.entries(truth)) judge.paper(file, figures, figuresOf(file));
  const wanted = Object.values(truth).flatMap((paper) => paper.figures);
  const measures = { figures: wanted.length, ...judge.f1.values(), ...judge.means.values() };
  const unjudged = wanted.some((figure) => figure.box) ? {} : { boxed: undefined, whole: undefined };
  return { measures: { ...measures, ...unjudged }, misses: judge.misses, types: judge.types };
}

class Judge {
  readonly f1 = new Tallies(F1);
  readonly means = new Tallies(Mean);
  readonly misses = new Map<string, string>();
  readonly types: TypeVerdict[] = [];

  paper(file: string, wanted: TrueFigure[], all: Figure[]): void {
    const unclaimed = all.filter((figure) => figure.number !== null);
    this.means.of('unnumberedPerPaper').add(all.length - unclaimed.length);
    for (const level of ['found', 'boxed', 'whole']) {
      this.f1.of(level).actual += wanted.length;
      this.f1.of(level).predicted += unclaimed.length;
    }
    for (const want of wanted) {
      unclaimed.sort((a, b) => overlap(b, want) - overlap(a, want));
      const got = take(unclaimed, (figure) => figure.page === want.page && sameName(figure.number, want.number));
      const name = nameOf(file, want);
      this.figure(name, want, got);
      if (want.panels) this.panels(name, want.panels, got);
      if (want.panels) this.check('type', name, got?.type === want.type, `${got?.type}, not ${want.type}`);
      if (want.panels && want.type) this.types.push({ want: want.type, got: got?.type ?? 'none' });
    }
    for (const extra of unclaimed) this.misses.set(nameOf(file, extra), 'not in the paper');
  }

  private figure(name: string, want: TrueFigure, got: Figure | undefined): void {
    if (want.mentions) {
      // The truth counts citations of the figure; sentences that cite its panels may be several times as many.
      const count = got?.mentions.length ?? 0;
      const isPlausible = count >= want.mentions && count <= 3 * (want.mentions + 1);
      this.check('mentions', name, isPlausible, `${count}, against ${want.mentions}`);
    }
    for (const phrase of want.symbols ?? []) {
      this.check(
        'symbols',
        `${name} "${phrase}"`,
        printed(got?.caption?.text ?? '').includes(printed(phrase)),
        'missing',
      );
    }
    if (!got) return void this.misses.set(name, 'not found');
    this.f1.of('found').right++;
    if (!want.box) return;
    if (overlap(got, want) < LEAST.figureOverlap)
      return void this.misses.set(name, `IoU ${overlap(got, want).toFixed(2)}`);
    this.f1.of('boxed').right++;
    const alike = likeness(got.caption?.text ?? '', want.caption ?? '');
    if (alike < LEAST.captionLikeness) this.misses.set(name, `caption ${alike.toFixed(2)} alike`);
    else this.f1.of('whole').right++;
  }

  private panels(figureName: string, wanted: TruePanel[], figure: Figure | undefined): void {
    const unclaimed = [...(figure?.panels ?? [])];
    const tally = this.f1.of('panels');
    tally.actual += wanted.length;
    tally.predicted += unclaimed.length;
    if (wanted.length === 1)
      this.check('singlesKept', figureName, unclaimed.length === 1, `${unclaimed.length} panels`);
    for (const [index, want] of wanted.entries()) {
      const name = `${figureName} panel ${want.label ?? `#${index + 1}`}`;
      const got = take(unclaimed, (panel) => iou(panel.box, want.box) >= LEAST.panelOverlap);
      if (!got) {
        this.misses.set(name, 'not matched');
        continue;
      }
      tally.right++;
      if (want.label) this.check('letters', name, sameName(got.label, want.label), `labelled ${got.label}`);
      const code = got.modality?.code ?? 'none';
      this.check('panelClass', name, [want.class, ...(want.also ?? [])].includes(code), `${code}, not ${want.class}`);
    }
  }

  private check(measure: string, name: string, isRight: boolean, otherwise: string): void {
    this.means.of(measure).add(isRight);
    if (!isRight) this.misses.set(`${name} ${measure}`, otherwise);
  }
}

const nameOf = (file: string, { number, page }: Figure | TrueFigure): string =>
  `${file} figure ${number} (page ${page})`;
const overlap = (got: Figure, want: TrueFigure): number => (want.box ? iou(got.box, want.box) : 0);

function sameName(a: string | null, b: string): boolean {
  const plain = (name: string): string => name.replace(/\s+/g, '').toLowerCase();
  return a !== null && plain(a) === plain(b);
}

/** Folds away what a reader cannot tell apart, but keeps 10⁶ from 106. */
const printed = (text: string): string =>
  text
    .replace(/(?<=10)[⁻⁰¹²³⁴-⁹]+/g, '^$&')
    .normalize('NFKC')
    .replace(/[‐-―−⁄∕‘’′∼∆∗\s]/g, (sign) => TWINS[sign] ?? (/\s/.test(sign) ? '' : '-'));

/** From 0 to 1, by edit distance over letters and digits, whatever their case and accents. */
function likeness(a: string, b: string): number {
  const bare = (text: string): string =>
    (
      text
        .normalize('NFKD')
        .toLowerCase()
        .match(/[\p{L}\p{N}]/gu) ?? []
    ).join('');
  return 1 - distance(bare(a), bare(b)) / (Math.max(bare(a).length, bare(b).length) || 1);
}
