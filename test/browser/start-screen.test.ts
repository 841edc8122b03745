import { expect, it } from 'vitest';
import { useApp } from './harness.ts';

const app = useApp();
const SIZES = [
  [320, 480],
  [375, 553],
  [568, 320],
  [683, 768],
  [844, 390],
  [899, 600],
  [900, 300],
  [1280, 400],
];

it('lets every button of the start screen be pressed in a narrow or short window', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  const buttons = page.locator('.welcome button');
  await expect.poll(() => buttons.count()).toBe(5);
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    const covered = await buttons.evaluateAll((all) =>
      all.flatMap((button) => {
        button.scrollIntoView({ block: 'center' });
        const { left, right, top, bottom } = button.getBoundingClientRect();
        const isOnTop = (y: number) => button.contains(document.elementFromPoint((left + right) / 2, y));
        return [top + 2, bottom - 2].every(isOnTop) ? [] : [button.textContent];
      }),
    );
    expect(covered, `${width} × ${height}`).toEqual([]);
  }
});
