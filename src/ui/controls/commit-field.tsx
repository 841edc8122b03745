import { useEffect, useEffectEvent, useRef, type KeyboardEvent } from 'react';
import { steps } from '../state/correcting.ts';
import { warnOnLeaving } from '../state/leaving.ts';
import { useStorePart } from '../state/store.ts';

interface Props {
  label: string;
  value: string;
  /** May give the text that the field is to show instead. */
  onCommit: (value: string) => string | void;
  multiline?: boolean;
  autoFocus?: boolean;
  className?: string;
}

/** Commits on Enter, on losing focus, and on leaving the screen. Escape takes the typing back. */
export function CommitField({ label, value, onCommit, multiline, ...rest }: Props) {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  // The typing is bound to the handler of its time, so it cannot land on whatever is shown next.
  const draft = useRef<{ commit: () => void; release: () => void } | null>(null);
  const end = (how: 'commit' | 'discard') => {
    if (how === 'commit') draft.current?.commit();
    draft.current?.release();
    draft.current = null;
    field.current?.setAttribute('data-committed', 'true');
  };
  const endOnLeaving = useEffectEvent(() => end('commit'));
  useEffect(() => () => endOnLeaving(), []);
  // A quick undo may come before `value` has shown the commit, and then `value` never changes.
  const undone = useStorePart(steps, ({ redo }) => redo.length);
  useEffect(() => {
    if (field.current && !draft.current) field.current.value = value;
  }, [value, undone]);

  const type = (typed: string) => {
    const commit = () => {
      const taken = typed === value ? undefined : onCommit(typed);
      if (typeof taken === 'string' && field.current) field.current.value = taken;
    };
    field.current?.setAttribute('data-committed', 'false');
    draft.current = { commit, release: draft.current?.release ?? warnOnLeaving() };
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape' && field.current) field.current.value = value;
    end(event.key === 'Enter' ? 'commit' : 'discard');
    if (event.key === 'Escape') field.current?.blur();
  };
  const Tag = multiline ? 'textarea' : 'input';
  return (
    <Tag
      ref={field}
      aria-label={label}
      defaultValue={value}
      data-committed
      spellCheck={false}
      onChange={({ target }) => type(target.value)}
      onBlur={() => end('commit')}
      onKeyDown={onKeyDown}
      {...rest}
    />
  );
}
