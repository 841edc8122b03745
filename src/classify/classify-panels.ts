import type { Networks } from '../core/network';
import { liesIn } from '../core/panel-text';
import type { Pixels } from '../core/pixels';
import type { Modality, Panel, TextLine } from '../core/record';
import { classifyPicture } from './classify-picture';
import { modalityOf } from './modality';
import { weighWording } from './wording';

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
