import { pageService } from '../src/engine/workers/page-service.ts';
import { serve } from './serve.ts';

serve(() => pageService);
