import { InputError, messageOf } from '../../core/errors.ts';
import type { Engine } from '../../engine/types.ts';
import { blobOfPicture } from '../../library/teaching/example-pictures.ts';
import { fitTaughtModel, type Taught } from '../../stages/classes/learning/fit-taught-model.ts';
import type { TaughtModel } from '../../stages/classes/learning/taught-model.ts';
import type { Example } from '../../stages/classes/lesson-file.ts';
import type { TaughtRequest } from '../request.ts';

/** By their digests, since every file of a batch brings the same lesson. */
const relearned = new Map<string, Promise<TaughtModel>>();

/** A lesson that was fitted to another classifier is learned again from its pictures. */
export async function taughtModelOf(engine: Engine, taught: TaughtRequest): Promise<TaughtModel> {
  if ('model' in taught) return taught.model;
  const { digest, examples } = taught;
  if (!relearned.has(digest)) relearned.set(digest, relearn(engine, examples));
  return relearned.get(digest)!.catch((error: unknown) => {
    relearned.delete(digest);
    throw error;
  });
}

async function relearn(engine: Engine, examples: Example[]): Promise<TaughtModel> {
  const taught: Taught[] = [];
  for (const [index, { label, picture }] of examples.entries()) {
    const features = await engine.featuresOf(blobOfPicture(picture)).catch((cause: unknown) => {
      throw new InputError(`The lesson could not be learned from examples[${index}].picture. ${messageOf(cause)}`, {
        cause,
      });
    });
    taught.push({ label, features });
  }
  return fitTaughtModel(taught, []);
}
