import { gpuService } from '../src/engine/workers/gpu-service.ts';
import { serve } from './serve.ts';

serve(() => gpuService);
