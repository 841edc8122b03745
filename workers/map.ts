import { mapService } from '../src/library/map/map-service.ts';
import { serve } from './serve.ts';

serve(() => mapService);
