import { expose } from 'comlink';
import { gpuService } from '../src/engine/workers/gpu-service.ts';

expose(gpuService);
