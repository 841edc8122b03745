import type { Networks } from '../../core/network.ts';
import { liesIn } from '../../record/panel-text.ts';
import type { Pixels } from '../../core/pixels.ts';
import type { Modality, Panel, TextLine } from '../../record/schema.ts';
import { classifyPicture } from './classify-picture.ts';
import { modalityOf } from './modality.ts';
import { weighWording } from './wording.ts';

/** Each panel's class, from its picture, its caption and the text inside it, and its unit-length features. */
export async function classifyPanels(
  pixels: Pixels,
  panels: Panel[],
  { text, caption }: { text: TextLine[]; caption: string | null },
  networks: Networks,
): Promise<{ modalities: Modality[]; features: Float32Array[] }> {
  // Asked for together, so that a GPU takes them as one batch.
  const verdicts = await Promise.all(panels.map(({ box }) => classifyPicture(pixels, box, networks)));
  const modalities = panels.map((panel, i) => {
    const wording = {
      own: (panels.length === 1 ? caption : panel.caption) ?? '',
      shared: caption ?? '',
      inside: text
        .filter((line) => liesIn(line, panel))
        .map((line) => line.text)
        .join('\n'),
    };
    return modalityOf(weighWording(verdicts[i].probabilities, wording));
  });
  return { modalities, features: verdicts.map(({ features }) => features) };
}
