import { invert, mapBox, type Box } from '../../core/geometry.ts';
import type { Networks } from '../../core/network.ts';
import type { Panel, TextLine } from '../../record/schema.ts';
import type { Crop } from '../../sources/crop.ts';
import { panelCaptions } from './captions/split-caption.ts';
import { settle } from './owners/settle.ts';
import { inReadingOrder } from './reading-order.ts';
import { roughLayout, withAllLetters } from './rough-layout.ts';
import { numberPanels } from './unlettered/numerals.ts';
import { areFootnotes, isOnePiece } from './unlettered/one-piece.ts';
import { unletteredLayout } from './unlettered/unlettered-layout.ts';

/** The figure's panels, in the crop's pixels and without classes: lettered ones by letter, others as they are read. */
export async function splitPanels(
  crop: Crop,
  { text, caption }: { text: TextLine[]; caption: string | null },
  networks: Networks,
): Promise<Panel[]> {
  const { small, toMap, scene, lettered } = roughLayout(crop, { text, caption });
  const toCrop = (box: Box) => mapBox(invert(toMap), box);
  const asPanels = (boxes: Box[], labels: (string | null)[]): Panel[] => {
    const captions = panelCaptions(caption, labels);
    return boxes.map((box, i) => ({ label: labels[i], box, caption: captions[i], modality: null }));
  };
  const whole = () => asPanels([[0, 0, crop.pixels.width, crop.pixels.height]], [null]);

  if (lettered) {
    if (await areFootnotes(lettered, scene, small, networks)) return whole();
    const panels = withAllLetters(lettered.panels, lettered.lettering);
    const { alphabet, labels } = lettered.lettering;
    const boxes = await settle(lettered.scene, panels, networks);
    return asPanels(
      boxes.map(toCrop),
      panels.map(({ letter }) => letter && (labels?.[alphabet.indexOf(letter)] ?? letter)),
    );
  }

  const parts = unletteredLayout(scene);
  if (await isOnePiece(parts, caption ?? '', small, networks)) return whole();
  const boxes = inReadingOrder(parts.boxes.map((box) => ({ box }))).map(({ box }) => toCrop(box));
  return asPanels(boxes, numberPanels(boxes, text));
}
