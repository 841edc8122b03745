import {
  area,
  boundsOf,
  centre,
  containsPoint,
  grow,
  intersection,
  shareInside,
  type Box,
} from '../../../core/geometry.ts';
import type { Mark, TextRun } from './content.ts';

/** Only the largest opaque shapes are tried as covers, which keeps a heat map of many cells linear. */
const MAX_COVERS = 40;
const COVERED_SHARE = 0.9;

interface Stroke<T> {
  item: T;
  box: Box;
  order: number;
}

/** Collects what a page paints, in order, and works out what is left to be seen. */
export class Painting {
  readonly #runs: (Stroke<TextRun> & { white: boolean })[] = [];
  readonly #marks: Stroke<Mark>[] = [];
  readonly #covers: Stroke<null>[] = [];
  #order = 0;

  addRun(run: TextRun, white: boolean): void {
    if (run.words.length) this.#runs.push({ item: run, box: boundsOf(run.quad), order: this.#order++, white });
  }

  /** Takes `mark` over. */
  addMark(mark: Mark, clip: Box): void {
    const box = (mark.box = intersection(mark.box, clip));
    if (area(box) > 0) this.#marks.push({ item: mark, box, order: this.#order++ });
  }

  /** An opaque rectangle, which hides all that was painted before it. */
  addCover(box: Box): void {
    this.#covers.push({ item: null, box: grow(box, 0.5), order: this.#order++ });
  }

  result(): { runs: TextRun[]; marks: Mark[] } {
    const covers = this.#covers.sort((a, b) => area(b.box) - area(a.box)).slice(0, MAX_COVERS);
    const isCovered = ({ box, order }: Stroke<unknown>, share: number): boolean =>
      covers.some((cover) => cover.order > order && shareInside(box, cover.box) >= share);
    const marks = this.#marks.filter((mark) => !isCovered(mark, 1));
    const isOnPaper = ({ box }: Stroke<unknown>): boolean => {
      const middle = centre(box);
      return !marks.some((mark) => containsPoint(mark.box, middle));
    };
    for (const run of this.#runs) {
      if (isCovered(run, COVERED_SHARE) || (run.white && isOnPaper(run))) run.item.visible = false;
    }
    return { runs: this.#runs.map(({ item }) => item), marks: marks.map(({ item }) => item) };
  }
}
