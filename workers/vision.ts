import { visionService } from '../src/engine/workers/vision-service.ts';
import { serve } from './serve.ts';

serve(() => visionService);
