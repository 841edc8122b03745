import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';

/** Each reading of the library gives a new `Blob` for the same picture, so `key` says when it has really changed. */
export function useBlobUrl(blob: Blob | null | undefined, key: unknown = blob): string | undefined {
  const [url, setUrl] = useState<string>();
  const make = useEffectEvent(() => {
    const made = blob ? URL.createObjectURL(blob) : undefined;
    setUrl(made);
    return made;
  });
  useLayoutEffect(() => {
    // eslint-disable-next-line react-hooks/set-state-in-effect -- the URL must be made where it can be revoked
    const made = make();
    return () => void (made && URL.revokeObjectURL(made));
  }, [key]);
  return url;
}

export function useSize(element: Element | null): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => setSize({ width, height }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** A field keeps every plain key, but undo only while it holds typing that is not yet committed. */
function isTyping({ target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if ((ctrlKey || metaKey) && target.matches('select, [data-committed=true]')) return false;
  return target.matches('textarea, select, input:not([type=checkbox], [type=file])');
}

/** Keys are named as in "Escape" and "Mod+Shift+z". They rest while the user types or a dialog is open. Those that are `first` get a key before any others. */
export function useShortcuts(shortcuts: Record<string, (() => void) | undefined>, { first = false } = {}): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.altKey || isTyping(event)) return;
    if (document.querySelector('dialog[open], :popover-open')) return;
    const modified = `Mod+${event.shiftKey ? 'Shift+' : ''}${event.key.toLowerCase()}`;
    const run = shortcuts[event.ctrlKey || event.metaKey ? modified : event.key];
    if (run) event.preventDefault();
    run?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    addEventListener('keydown', listener, first);
    return () => removeEventListener('keydown', listener, first);
  }, [first]);
}
