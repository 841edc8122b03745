import { area, intersection, union, type Box } from '../../../core/geometry.ts';

interface Reach {
  box: Box;
  operators: number[];
  pictures: string[];
}

/** Where on the page each costly operator may paint, so that drawing a part of the page can leave out the rest. */
export class Reaches {
  /** By a picture's name, the fewest of its pixels that it has to a point, wherever it is placed. */
  readonly densities = new Map<string, number>();
  readonly #reaches: Reach[] = [];
  #text: Reach | undefined;

  /** `name` is that of a picture that has to be decoded. */
  addPicture(operator: number, box: Box, density: number, name?: string): void {
    let reach = this.#reaches.at(-1);
    if (reach?.operators[0] !== operator) this.#reaches.push((reach = { box, operators: [operator], pictures: [] }));
    reach.box = union([reach.box, box]);
    if (!name) return;
    reach.pictures.push(name);
    this.densities.set(name, Math.min(density, this.densities.get(name) ?? Infinity));
  }

  /** Text that `carriesOn` starts where the last left the pen, so neither can be left out without the other. */
  addText(operator: number, box: Box, carriesOn: boolean): void {
    if (!carriesOn || !this.#text) this.#reaches.push((this.#text = { box, operators: [], pictures: [] }));
    else this.#text.box = union([this.#text.box, box]);
    this.#text.operators.push(operator);
  }

  /** The operators and the pictures that leave `region` as it is. */
  outside(region: Box): { operators: Set<number>; pictures: Set<string> } {
    const isInside = ({ box }: Reach): boolean => area(intersection(box, region)) > 0;
    const outside = this.#reaches.filter((reach) => !isInside(reach));
    const shown = new Set(this.#reaches.filter(isInside).flatMap(({ pictures }) => pictures));
    return {
      operators: new Set(outside.flatMap(({ operators }) => operators)),
      pictures: new Set(outside.flatMap(({ pictures }) => pictures).filter((name) => !shown.has(name))),
    };
  }
}
