import type { Figure, Panel } from '../../record/schema.ts';
import { panelCaptions } from '../../stages/panels/captions/split-caption.ts';

/** Gives each panel the part of the caption that goes with its letter. */
export function withSubCaptions({ caption, panels }: Figure): Panel[] {
  const parts = panelCaptions(
    caption?.text ?? null,
    panels.map(({ label }) => label),
  );
  return panels.map((panel, index) => ({ ...panel, caption: parts[index] }));
}
