import { expose } from 'comlink';
import { gpuService } from '../src/pipeline/gpu-service';

expose(gpuService);
