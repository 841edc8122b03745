import type { Figure, Panel } from '../core/record';
import { panelCaptions } from '../panels/split-caption';

/** Gives each panel the part of the caption that goes with its letter. */
export function withSubCaptions({ caption, panels }: Figure): Panel[] {
  const parts = panelCaptions(
    caption?.text ?? null,
    panels.map(({ label }) => label),
  );
  return panels.map((panel, index) => ({ ...panel, caption: parts[index] }));
}
