import { expose } from 'comlink';
import { pageService } from '../src/engine/workers/page-service.ts';

expose(pageService);
