import { boundsOf, mapPoint, quadOf, type Box, type Matrix, type Point } from '../../../core/geometry.ts';

export const matrixOf = ({ a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 }: DOMMatrix2DInit = {}): Matrix => [
  a,
  b,
  c,
  d,
  e,
  f,
];
export const rounded = (value: number): number => Number(value.toPrecision(6));

/** A Path2D that can be read back. */
export class TracedPath extends Path2D {
  readonly #segments: [command: string, ...points: Point[]][] = [];

  override moveTo(x: number, y: number): void {
    super.moveTo(x, y);
    this.#segments.push(['M', [x, y]]);
  }

  override lineTo(x: number, y: number): void {
    super.lineTo(x, y);
    this.#segments.push([this.#segments.length > 0 ? 'L' : 'M', [x, y]]);
  }

  override quadraticCurveTo(x1: number, y1: number, x: number, y: number): void {
    super.quadraticCurveTo(x1, y1, x, y);
    this.#segments.push(['Q', [x1, y1], [x, y]]);
  }

  override bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    super.bezierCurveTo(x1, y1, x2, y2, x, y);
    this.#segments.push(['C', [x1, y1], [x2, y2], [x, y]]);
  }

  override closePath(): void {
    super.closePath();
    if (this.#segments.length > 0) this.#segments.push(['Z']);
  }

  override rect(x: number, y: number, width: number, height: number): void {
    super.rect(x, y, width, height);
    const [first, ...others] = quadOf([x, y, x + width, y + height]);
    this.#segments.push(['M', first], ['L', ...others], ['Z']);
  }

  override addPath(path: TracedPath, transform?: DOMMatrix2DInit): void {
    super.addPath(path, transform);
    for (const segment of path.#mapped(matrixOf(transform))) this.#segments.push(segment);
  }

  bounds(matrix: Matrix): Box {
    return boundsOf(this.#mapped(matrix).flatMap(([, ...points]) => points));
  }

  /** As SVG writes a path. */
  data(matrix: Matrix): string {
    return this.#mapped(matrix)
      .map(([command, ...points]) => command + points.flat().map(rounded).join(' '))
      .join('');
  }

  #mapped(matrix: Matrix): [string, ...Point[]][] {
    return this.#segments.map(([command, ...points]) => [command, ...points.map((point) => mapPoint(matrix, point))]);
  }
}

export function rectangle(x: number, y: number, width: number, height: number): TracedPath {
  const path = new TracedPath();
  path.rect(x, y, width, height);
  return path;
}
