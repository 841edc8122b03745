import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useState } from 'react';
import { titleOf } from '../../export/duplicates/wording.ts';
import type { LabelledPair } from '../../library/duplicates/review.ts';
import type { Pair } from '../../record/duplicates.ts';

const ROW_HEIGHT = 66;

export const keyOf = ({ a, b }: Pair): string =>
  [a, b].map(({ sha256, page, box }) => [sha256, page, ...box].join()).join();

export function PairList({
  pairs,
  index,
  onChoose,
}: {
  pairs: LabelledPair[];
  index: number;
  onChoose: (key: string) => void;
}) {
  const [list, setList] = useState<HTMLElement | null>(null);
  const rows = useVirtualizer({
    count: pairs.length,
    getScrollElement: () => list,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  useEffect(() => rows.scrollToIndex(index), [rows, index]);
  return (
    <nav className="pairs" aria-label="Pairs" ref={setList}>
      <ul style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index: i, start }) => {
          const { a, b, labels, score, explanation, verdict } = pairs[i];
          return (
            <li key={i} style={{ translate: `0 ${start}px`, height: ROW_HEIGHT }}>
              <button type="button" aria-current={i === index} onClick={() => onChoose(keyOf(pairs[i]))}>
                <strong>{titleOf(labels.a.name, labels.b.name)}</strong>
                <span className="hint">{a.sha256 === b.sha256 ? a.file : `${a.file} and ${b.file}`}</span>
                <span className="hint">
                  {explanation ? `Expected: ${explanation}` : `Score ${score.toFixed(2)}`}{' '}
                  {verdict?.mark && (
                    <span className="chip" data-mark={verdict.mark}>
                      {verdict.mark}
                    </span>
                  )}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
