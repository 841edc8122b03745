import { expose } from 'comlink';
import { mapService } from '../src/library/map/map-service.ts';

expose(mapService);
