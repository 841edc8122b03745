import { blankCanvas } from '../../sources/pictures/canvas.ts';
import { limitScale } from '../../core/surface.ts';

/** About so many letters fit a line, whatever the picture's width. */
const LETTERS_A_LINE = 110;
const MIN_FONT_PIXELS = 13;
const MIN_WIDTH = 420;
const LINE_HEIGHT = 1.35;

/** The picture with its credit printed under it, since a slide takes only the picture from the clipboard. */
export async function withCredit(picture: Blob, credit: string): Promise<Blob> {
  const image = await createImageBitmap(picture);
  const width = Math.max(image.width, MIN_WIDTH);
  const size = Math.max(MIN_FONT_PIXELS, (2 * width) / LETTERS_A_LINE);
  const font = `${size}px sans-serif`;
  const lines = wrap(credit, font, width - size);
  const height = image.height + (lines.length + 1) * LINE_HEIGHT * size;
  const scale = limitScale(1, width, height);
  const context = blankCanvas(width * scale, height * scale);
  context.scale(scale, scale);
  context.drawImage(image, Math.round((width - image.width) / 2), 0);
  Object.assign(context, { font, fillStyle: '#333' });
  for (const [i, line] of lines.entries()) {
    context.fillText(line, size / 2, image.height + (i + 1.25) * LINE_HEIGHT * size, width - size);
  }
  image.close();
  return context.canvas.convertToBlob();
}

function wrap(text: string, font: string, width: number): string[] {
  const ruler = Object.assign(blankCanvas(1, 1), { font });
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
