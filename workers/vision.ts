import { expose } from 'comlink';
import { visionService } from '../src/engine/workers/vision-service.ts';

expose(visionService);
