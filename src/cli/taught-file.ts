/** The file behind `analyse --taught`. */
import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { BatchRequest } from './page/protocol.ts';
import { messageOf } from '../core/errors.ts';
import { sha256 } from '../core/sha256.ts';
import { readLesson } from '../library/teaching/lesson-file.ts';
import { BUILD_INFO } from '../engine/build-info.ts';
import { checkReadable } from './list-inputs.ts';

/** As long as the digests of the shipped models. */
const DIGEST_CHARACTERS = 12;

export async function readTaughtFile(path: string): Promise<BatchRequest['taught']> {
  try {
    await checkReadable(path);
    if (!(await stat(path)).isFile()) throw new Error('It is not a file.');
    const { classifier, model } = await readLesson(await openAsBlob(path));
    if (classifier !== BUILD_INFO.models.classifier) {
      throw new Error(
        'It was fitted to the classifier of another version of Figlens. Import it in the app, which learns from its examples again, and export it from there.',
      );
    }
    return { model, digest: (await sha256(new Blob([JSON.stringify(model)]))).slice(0, DIGEST_CHARACTERS) };
  } catch (cause) {
    throw new Error(`${path} cannot be used. ${messageOf(cause)}`, { cause });
  }
}
