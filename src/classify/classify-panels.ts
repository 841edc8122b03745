import { boundsOf, centre, containsPoint } from '../core/geometry';
import type { Networks } from '../core/network';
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
  const modalities: Modality[] = [];
  const features: Float32Array[] = [];
  for (const panel of panels) {
    const verdict = await classifyPicture(pixels, panel.box, networks);
    const wording = {
      own: (panels.length === 1 ? caption : panel.caption) ?? '',
      shared: caption ?? '',
      inside: text
        .filter(({ quad }) => containsPoint(panel.box, centre(boundsOf(quad))))
        .map((line) => line.text)
        .join('\n'),
    };
    modalities.push(modalityOf(weighWording(verdict.probabilities, wording)));
    features.push(verdict.features);
  }
  return { modalities, features };
}
