import type { Page } from 'playwright-core';
import type { StageName } from '../../src/stages/list.ts';

/** Analyses a file on an open batch page, and gives its record or `{ error }`. */
export function analyseOn(page: Page, name: string, bytes: Uint8Array, skip: StageName[] = []) {
  return page.evaluate(
    async ({ name, bytes, skip }) => {
      const request = { settings: { skip, reader: 'auto' }, formats: ['json'] };
      const result = await figlens.analyse(new File([bytes], name), request);
      return result.error ? result : JSON.parse(await result.outputs.json.text());
    },
    { name, bytes: new Uint8Array(bytes), skip },
  );
}

/** Puts `script` in front of a worker's code, for its first `times` starts. */
export function tamper(page: Page, worker: string, script: string, times?: number) {
  const serve = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script};\n${await response.text()}` });
  };
  return page.route(new RegExp(`/assets/${worker}-[\\w-]{8}\\.js$`), serve, { times });
}
