/** A panel's text in working pixels, with the part that the network sees each piece play. */
import { sum } from '../../../core/collections.ts';
import {
  boundsOf,
  type Box,
  centre,
  invert,
  mapQuad,
  type Point,
  type Quad,
  quadOf,
  union,
} from '../../../core/geometry.ts';
import type { TextLine } from '../../../record/schema.ts';
import { bandOfQuad, type Band } from '../../text/band.ts';
import { AREAS, COARSE, type Role, ROLES } from './channels.ts';
import { softmax } from './plots.ts';
import { cellAt, type Sight } from './sight.ts';

export interface Text extends Band {
  text: string;
  quad: Quad;
  box: Box;
  roles: Record<Role, number>;
  /** The likeliest of `roles`. */
  role: Role;
  confidence: number;
  /** None in a word. */
  words: Text[];
}

export function textsOf(lines: readonly TextLine[], { coarse, toCrop }: Sight): Text[] {
  const toWorking = invert(toCrop);
  function place(piece: { text: string; quad: Quad }, confidence: number, words: Text[]): Text {
    const quad = mapQuad(toWorking, piece.quad);
    const band = bandOfQuad(quad);
    const samples = [-0.35, -0.15, 0, 0.15, 0.35].map((share) => {
      const [x, y] = band.centre;
      const at: Point = [
        x + share * band.length * Math.cos(band.angle),
        y + share * band.length * Math.sin(band.angle),
      ];
      return softmax(coarse.data, cellAt(coarse, at, COARSE) + AREAS.length, ROLES.length);
    });
    const shares = ROLES.map((_, i) => sum(samples, (sample) => sample[i]) / samples.length);
    const roles = Object.fromEntries(ROLES.map((role, i) => [role, shares[i]])) as Text['roles'];
    const role = ROLES[shares.indexOf(Math.max(...shares))];
    return { ...band, text: piece.text, quad, box: boundsOf(quad), roles, role, confidence, words };
  }
  return lines.map((line) => {
    const words = (line.words.length ? line.words : [line]).map((word) => place(word, line.confidence, []));
    return place(line, line.confidence, words);
  });
}

export const isLevel = ({ angle }: Text): boolean => Math.abs(angle) < 0.2;
export const isOnEnd = ({ angle }: Text): boolean => Math.abs(Math.cos(angle)) < 0.2;

/** In reading order, whichever way the pieces are turned. */
export function joined(pieces: readonly Text[]): string {
  const longest = pieces.reduce((a, b) => (b.length > a.length ? b : a), pieces[0]);
  const sorted = pieces.toSorted((a, b) => {
    const [cos, sin] = [Math.cos(longest.angle), Math.sin(longest.angle)];
    const [dx, dy] = [0, 1].map((i) => centre(a.box)[i] - centre(b.box)[i]);
    const down = dy * cos - dx * sin;
    return Math.abs(down) > 0.6 * Math.max(a.height, b.height) ? down : dx * cos + dy * sin;
  });
  return sorted.map(({ text }) => text).join(' ');
}

/** Level words as one line. */
export function joinedText(words: Text[]): Text {
  const box = union(words.map((word) => word.box));
  const quad = quadOf(box);
  return { ...words[words.length >> 1], ...bandOfQuad(quad), text: joined(words), quad, box, words };
}
