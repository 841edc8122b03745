import { createLibrary } from '../src/library/library.ts';
import { serve } from './serve.ts';

serve(() => createLibrary(new BroadcastChannel('figlens-library')));
