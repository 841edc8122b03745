/** How much work is let into the workers at once. */
import pLimit from 'p-limit';
import type { Crop } from '../../sources/crop.ts';
import { FIGURE_STAGES } from '../../stages/list.ts';
import type { Settings } from '../../stages/settings.ts';
import { workerCount } from './worker-count.ts';

const LARGE_CROP_PIXELS = 8e6;

export class Pace {
  /** Crops are large: only enough of them are held to keep the vision workers busy. */
  readonly figures = pLimit(workerCount() + 1);
  /** One page worker feeds two vision workers, and each more costs a quarter of a gigabyte. */
  private readonly readers = pLimit(Math.ceil(workerCount() / 2));
  private hasFinishedOne = false;
  private isWatched = false;
  private hasLargeCrop = false;

  /** Resolves when a document may be read. Its turn lasts until `over`. */
  async turnToRead({ skip }: Settings, over: Promise<void>): Promise<void> {
    // Without networks, it is the page workers that have the most to do.
    if (FIGURE_STAGES.every(({ name, models }) => !models || skip.includes(name))) return;
    await new Promise<void>((start) => void this.readers(() => (start(), over)));
  }

  /** Somebody waits to see the first figure. */
  onWatcher(): void {
    this.isWatched = true;
    this.adjust();
  }

  onCrop({ pixels }: Crop): void {
    this.hasLargeCrop = pixels.width * pixels.height >= LARGE_CROP_PIXELS;
    this.adjust();
  }

  onFinish(): void {
    this.hasFinishedOne = true;
    this.adjust();
  }

  private adjust(): void {
    // At first the browser's compilers need half of the cores. A large crop is likely to be followed by others.
    const isFirst = this.isWatched && !this.hasFinishedOne;
    this.figures.concurrency = isFirst ? Math.ceil(workerCount() / 2) : workerCount() + Number(!this.hasLargeCrop);
  }
}
