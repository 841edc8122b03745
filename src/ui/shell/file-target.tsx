import { useEffect, useState, type ChangeEvent } from 'react';
import { expectFile } from '../state/engine-client.ts';
import { ACCEPT, addDropped, addFiles, FILE_INPUT_ID } from '../state/intake.ts';

/** The page's one file input. It also takes files that are dropped or pasted anywhere. */
export function FileTarget() {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type !== 'drop');
      if (event.type === 'dragenter' && !event.relatedTarget) expectFile();
      if (event.type === 'drop') void addDropped(event.dataTransfer);
    };
    const onPaste = ({ clipboardData, target }: ClipboardEvent) => {
      // Text copied from a word processor comes with a picture of itself.
      const isForField = (target as Element).matches('input, textarea') && clipboardData?.types.includes('text/plain');
      if (!isForField) void addFiles([...(clipboardData?.files ?? [])]);
    };
    addEventListener('dragenter', onDrag, options);
    addEventListener('dragover', onDrag, options);
    addEventListener('drop', onDrag, options);
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setDragging(false), options);
    addEventListener('paste', onPaste, options);
    return () => listening.abort();
  }, []);

  const onChange = ({ target }: ChangeEvent<HTMLInputElement>) => {
    void addFiles([...(target.files ?? [])]);
    // Or choosing the same file again would raise no event.
    target.value = '';
  };
  return (
    <>
      <input id={FILE_INPUT_ID} type="file" multiple accept={ACCEPT} hidden onClick={expectFile} onChange={onChange} />
      {dragging && (
        <div className="drop-veil">
          <p>Drop to add to your library</p>
        </div>
      )}
    </>
  );
}
