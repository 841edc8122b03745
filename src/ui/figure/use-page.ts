import { useEffect, useState } from 'react';
import { messageOf } from '../../core/errors.ts';
import type { RenderedPage } from '../../engine/types.ts';
import { getEngine } from '../state/engine-client.ts';
import { withSource } from '../state/sources.ts';

/** Sharp at a few times the size that fits a screen. */
const PAGE_PIXELS = 2000;

export type PageResult = { page: number } & ({ rendered: RenderedPage } | { failure: string });

/** The page before stands until the next has been drawn. */
export function usePage(documentId: string, page: number): PageResult | undefined {
  const [result, setResult] = useState<PageResult>();
  useEffect(() => {
    const left = new AbortController();
    const render = withSource(documentId, async (source) => {
      const engine = await getEngine();
      left.signal.throwIfAborted();
      return engine.renderPage(source, page, PAGE_PIXELS);
    });
    void render
      .then(
        (rendered) => ({ rendered }),
        (error: unknown) => ({ failure: messageOf(error) }),
      )
      .then((outcome) => left.signal.aborted || setResult({ page, ...outcome }));
    return () => left.abort();
  }, [documentId, page]);
  return result;
}
