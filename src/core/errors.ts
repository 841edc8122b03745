/** The file is at fault. The message gives the cause and what to do, and leaves naming the file to the caller. */
export class InputError extends Error {
  override name = 'InputError';
}

export class PasswordError extends Error {
  override name = 'PasswordError';
}

// Errors lose their class on the way out of a worker, but keep their name.
export const isInputError = (error: unknown): boolean => isPasswordError(error) || isNamed(error, 'InputError');
export const isPasswordError = (error: unknown): boolean => isNamed(error, 'PasswordError');
const isNamed = (error: unknown, name: string): boolean => error instanceof Error && error.name === name;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A part of the app itself could not be fetched, so every file would fail alike. */
export class DownloadError extends Error {
  override name = 'DownloadError';

  constructor(what: string, cause: unknown) {
    super(`${what} could not be downloaded. Check your connection and try again.`, { cause });
  }
}

/** For a dynamic import, whose own error names only an address. */
export const downloaded = <Module>(loading: Promise<Module>): Promise<Module> =>
  loading.catch((cause: unknown) => {
    throw new DownloadError('A part of the app', cause);
  });

/** The graphics device has failed, and the same work may well succeed without it. */
export class GpuError extends Error {
  override name = 'GpuError';
}

export const isGpuError = (error: unknown): boolean => isNamed(error, 'GpuError');
export const isDownloadError = (error: unknown): boolean => isNamed(error, 'DownloadError');

/** Runs a decoder, whose own errors would tell a user nothing. */
export async function blamingInput<Result>(message: string, decode: () => Promise<Result>): Promise<Result> {
  try {
    return await decode();
  } catch (cause) {
    throw isInputError(cause) || isDownloadError(cause) ? cause : new InputError(message, { cause });
  }
}
