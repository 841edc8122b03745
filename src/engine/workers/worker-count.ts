const GIGABYTES_PER_WORKER = 1;

/** How many figures this device should analyse at once. */
export function workerCount(): number {
  // Only Chromium tells how much memory there is.
  const { hardwareConcurrency, deviceMemory = 8 } = navigator as { hardwareConcurrency: number; deviceMemory?: number };
  return Math.max(1, Math.min(hardwareConcurrency, Math.floor(deviceMemory / GIGABYTES_PER_WORKER)));
}

/** At least two, so that one document's pages are read while another's figures are analysed. */
export const documentsAtOnce = (): number => Math.max(2, workerCount());
