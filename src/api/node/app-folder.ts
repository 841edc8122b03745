import { fileURLToPath } from 'node:url';

/** The built app. Every script that runs in Node lies in a folder beside it. */
export const APP_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
