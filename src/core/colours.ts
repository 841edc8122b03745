import { median } from './statistics.ts';

/** An opaque colour as one number with red in its lowest byte, which is how a pixel lies in memory. */
export type Colour = number;

/** Most of a figure is white, so a loop over its pixels gains much from passing these by. */
export const WHITE: Colour = -1;

export const colourFrom = (red: number, green: number, blue: number): Colour =>
  red | (green << 8) | (blue << 16) | (255 << 24);

export const redOf = (colour: Colour): number => colour & 255;
export const greenOf = (colour: Colour): number => (colour >> 8) & 255;
export const blueOf = (colour: Colour): number => (colour >> 16) & 255;
export const CHANNELS = [redOf, greenOf, blueOf];

export const leastChannel = (colour: Colour): number => Math.min(redOf(colour), greenOf(colour), blueOf(colour));
export const mostChannel = (colour: Colour): number => Math.max(redOf(colour), greenOf(colour), blueOf(colour));
export const chromaOf = (colour: Colour): number => mostChannel(colour) - leastChannel(colour);

/** The largest difference in a channel. */
export function gapOf(a: Colour, b: Colour): number {
  if (a === b) return 0;
  return Math.max(Math.abs(redOf(a) - redOf(b)), Math.abs(greenOf(a) - greenOf(b)), Math.abs(blueOf(a) - blueOf(b)));
}

/** Channel by channel. */
export function medianColour(colours: readonly Colour[]): Colour {
  // Mostly one colour has the majority, and is then the median of each channel.
  const guess = colours[0];
  let count = 0;
  for (const colour of colours) if (colour === guess) count++;
  if (2 * count > colours.length) return guess;
  return colourFrom(median(colours.map(redOf)), median(colours.map(greenOf)), median(colours.map(blueOf)));
}
