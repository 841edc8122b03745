import { Copy, Download, Quote, Share } from 'lucide-react';
import { useState } from 'react';
import type { ArtworkForm } from '../../sources/crop.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Popover } from '../controls/popover.tsx';
import { copyText } from '../state/exporting.ts';
import type { LoadedFigure } from '../state/library-client.ts';
import { copyWithCredit, creditFor, saveAs } from '../state/reusing.ts';

/** For the figure, or the panel at `panel`. `name` is what a screen reader calls it. */
export function ReuseMenu({ loaded, panel, name }: { loaded: LoadedFigure; panel?: number; name: string }) {
  const [saving, setSaving] = useState(false);
  const finish = (fields: FormData | null) => {
    setSaving(false);
    const form = fields?.get('form') as ArtworkForm | 'dpi' | undefined;
    if (form) saveAs(form === 'dpi' ? Number(fields?.get('dpi')) : form, loaded, panel);
  };
  return (
    <>
      <Popover icon={Share} label={`Cite or save ${name}`}>
        <Button look="quiet" icon={Copy} onClick={() => copyWithCredit(loaded, panel)}>
          Copy with its citation
        </Button>
        <Button look="quiet" icon={Quote} onClick={() => copyText(creditFor(loaded, panel))}>
          Copy the citation
        </Button>
        <Button look="quiet" icon={Download} onClick={() => setSaving(true)}>
          Save as…
        </Button>
      </Popover>
      {saving && (
        <Dialog title={`Save ${name}`} accept="Save" onClose={finish}>
          <fieldset>
            <legend className="eyebrow">As</legend>
            <label className="choice">
              <input type="radio" name="form" value="dpi" defaultChecked />
              PNG at
              <input
                type="number"
                name="dpi"
                aria-label="Dots per inch"
                defaultValue={600}
                min={36}
                max={2400}
                required
              />
              dpi
            </label>
            <label className="choice">
              <input type="radio" name="form" value="own pixels" />
              PNG <span className="hint">At the embedded picture's own pixels</span>
            </label>
            <label className="choice">
              <input type="radio" name="form" value="vector" />
              SVG <span className="hint">Lines and letters stay vector art</span>
            </label>
          </fieldset>
        </Dialog>
      )}
    </>
  );
}
