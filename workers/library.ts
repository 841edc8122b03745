import { expose } from 'comlink';
import { createLibrary } from '../src/library/library';

expose(createLibrary(new BroadcastChannel('figlens-library')));
