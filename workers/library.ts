import { expose } from 'comlink';
import { createLibrary } from '../src/library/library.ts';

expose(createLibrary(new BroadcastChannel('figlens-library')));
