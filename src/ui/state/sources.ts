/** A document's file, with its password. Passwords live in this tab's memory and nowhere else. */
import { isPasswordError, messageOf } from '../../core/errors.ts';
import type { Source } from '../../sources/document.ts';
import { findDocument, library } from './library-client.ts';
import { createStore } from './store.ts';

export interface PasswordRequest {
  id: string;
  name: string;
  reason: string;
  answer: (password: string | null) => void;
}

export const passwordRequests = createStore<PasswordRequest[]>([]);

const passwords = new Map<string, string>();
/** The engine keeps a document open for as long as it is given the same `File`. */
let lastFile: { id: string; file: File } | undefined;

export async function sourceOf(id: string): Promise<Source> {
  if (lastFile?.id !== id) {
    const [content, entry] = await Promise.all([library.file(id), library.document(id)]);
    if (!content || !entry) throw new Error('The document has been removed.');
    lastFile = { id, file: new File([content], entry.name) };
  }
  return { file: lastFile.file, password: passwords.get(id) };
}

export function forgetSource(): void {
  lastFile = undefined;
}

/** Gives false when the user declines. */
export async function askPassword(id: string, reason: string): Promise<boolean> {
  const password = await new Promise<string | null>((answer) => {
    passwordRequests.set([
      ...passwordRequests.get(),
      { id: crypto.randomUUID(), name: findDocument(id)?.name ?? '', reason, answer },
    ]);
  });
  passwordRequests.set(passwordRequests.get().slice(1));
  if (password !== null) passwords.set(id, password);
  forgetSource();
  return password !== null;
}

/** Asks for the password as often as the file wants one. */
export async function withSource<T>(id: string, task: (source: Source) => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await task(await sourceOf(id));
    } catch (error) {
      if (!isPasswordError(error) || !(await askPassword(id, messageOf(error)))) throw error;
    }
  }
}
