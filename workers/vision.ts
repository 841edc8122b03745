import { expose } from 'comlink';
import { visionService } from '../src/pipeline/vision-service';

expose(visionService);
