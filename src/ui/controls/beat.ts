const BEAT_MS = 300;

/**
 * A ref that counts beats in the element's `--beat`, for what moves while work goes on. A CSS animation, even in
 * steps, wakes the browser for every frame, which without a GPU takes a tenth of the processor from that work.
 */
export function withBeat(element: ElementCSSInlineStyle | null): (() => void) | undefined {
  if (!element || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const timer = setInterval(
    () => element.style.setProperty('--beat', `${Math.floor(performance.now() / BEAT_MS)}`),
    BEAT_MS,
  );
  return () => clearInterval(timer);
}
