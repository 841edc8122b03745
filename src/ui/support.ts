/** What Figlens cannot run without, each with a test for it. */
const ESSENTIALS: Record<string, () => unknown> = {
  'a secure address (https or localhost)': () => isSecureContext,
  'Web Workers': () => Worker,
  WebAssembly: () => WebAssembly,
  OffscreenCanvas: () => new OffscreenCanvas(1, 1).getContext('2d'),
  BroadcastChannel: () => BroadcastChannel,
  'AbortSignal.any': () => 'any' in AbortSignal,
};

export function missingEssentials(): string[] {
  return Object.keys(ESSENTIALS).filter((name) => {
    try {
      return !ESSENTIALS[name]();
    } catch {
      return true;
    }
  });
}
