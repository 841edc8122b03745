import { useEffect, useState } from 'react';
import { downloaded, messageOf } from '../../core/errors.ts';
import { Dialog } from '../controls/dialog.tsx';
import { copyText } from '../state/exporting.ts';

export function DeviceCheck({ onClose }: { onClose: () => void }) {
  const [result, setResult] = useState<string>();
  useEffect(() => {
    void downloaded(import('../../engine/check-device.ts'))
      .then(({ checkDevice }) => checkDevice())
      .catch(messageOf)
      .then(setResult);
  }, []);
  const finish = (fields: FormData | null) => {
    onClose();
    if (fields && result) copyText(result);
  };
  return (
    <Dialog title="This device" accept="Copy" cannotAccept={!result} onClose={finish}>
      <p className="device-check" role="status">
        {result ?? 'Running the models…'}
      </p>
    </Dialog>
  );
}
